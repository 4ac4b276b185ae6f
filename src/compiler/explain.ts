import type { JsonObject } from '../../schemas/common.js';
import type { Encoding } from '../../schemas/compile-request.js';
import type { Dropped, Explanation, ProviderRequest } from '../../schemas/compile-result.js';
import type { Phase } from '../../schemas/dynamic.js';
import { SWITCHES, tagId } from '../../schemas/features.js';
import { COST, spend } from '../capacity/effort.js';
import { quote } from '../problem.js';
import { failingName } from './plan/condition.js';
import { Conversation } from './formats/history.js';
import type { Draft, DraftInputs } from './draft.js';
import type { Plan } from './plan/plan.js';
import { finestSegments, joinSegments, stablePrefix, type Segment } from './segment.js';
import { decideTags } from './plan/tag-decisions.js';
import { passageOf, tokensOf } from './tokens/passage.js';
import { DEFAULT_ENCODING } from './tokens/tokenizer.js';

const OVER_BUDGET = 'It was dropped to fit maxTokens.';

/** Reads the draft that became the prompt, so it cannot tell a different story. */
export function explain(
  inputs: DraftInputs,
  draft: Draft,
  dropped: readonly Dropped[],
  request?: ProviderRequest,
): Explanation {
  const { plan, run } = inputs;
  const encoding = plan.request.encoding ?? DEFAULT_ENCODING;
  const { length, brokenBy } = stablePrefix(draft.segments, draft.prompt);
  const stableTokens =
    length === draft.prompt.length ? draft.tokens : tokensOf(passageOf(draft.prompt.slice(0, length)), encoding);
  const features = SWITCHES.map((name) => [
    name,
    { enabled: plan.switches[name].enabled, from: plan.switches[name].from },
  ]);
  return {
    segments: explainSegments(draft.segments, encoding),
    features: Object.fromEntries(features) as Explanation['features'],
    tags: explainTags(inputs, dropped),
    phases: explainPhases(plan, draft),
    nodes: run.nodes.map((node) =>
      node.type === 'generate'
        ? { ...node, diagnostics: { ...node.diagnostics, input: { prompt: modelMessages(draft, request) } } }
        : node,
    ),
    cache: { stableTokens, brokenBy },
  };
}

/** Neighbours from one template are shown as one segment. */
function explainSegments(segments: readonly Segment[], encoding: Encoding): Explanation['segments'] {
  const groups: [Segment, ...Segment[]][] = [];
  for (const current of finestSegments(segments)) {
    if (current.passage.text === '') continue;
    const group = groups.at(-1);
    if (group?.[0].source === current.source) group.push(current);
    else groups.push([current]);
  }
  spend(groups.length * COST.parsedTag);
  return groups.map((group) => {
    const passage = joinSegments(group);
    return { text: passage.text, tokens: tokensOf(passage, encoding), source: group[0].source };
  });
}

function explainTags({ plan, tagBlock }: DraftInputs, dropped: readonly Dropped[]): Explanation['tags'] {
  const { enabled, from } = plan.switches.includeInstructionsForTags;
  const blockOff = `includeInstructionsForTags is off (${from === 'default' ? 'no layer turns it on' : `decided by the ${from}`}).`;
  const leftOut = new Map(tagBlock.withoutInstructions.map((tag) => [tagId(tag), 'It has no llmInstructionsMd.']));
  for (const { kind, name } of dropped) if (kind === 'tag') leftOut.set(name, OVER_BUDGET);
  return decideTags(plan.layers, plan.phases.tagSetter, plan.config.tags).map((decision) => {
    const reason = decision.included && (enabled ? leftOut.get(tagId(decision)) : blockOff);
    return reason ? { ...decision, included: false, reason } : decision;
  });
}

function explainPhases({ request, phases }: Plan, draft: Draft): Explanation['phases'] {
  const [matching, applied] = [new Set(phases.matched), new Set(draft.phases)];
  const reasonFor = (phase: Phase): string => {
    const { when } = phase;
    if (applied.has(phase)) return when ? 'Its condition holds.' : 'It has no condition.';
    if (matching.has(phase)) {
      return phase.replace === undefined
        ? OVER_BUDGET
        : `Phase ${quote(phases.applied[0]?.name ?? '')} replaces the prompt first.`;
    }
    if (!when || Array.isArray(when)) return 'None of its conditions holds.';
    return `Its test on ${quote(failingName(when, request) ?? '')} fails.`;
  };
  return (request.phases ?? []).map((phase) => ({
    name: phase.name,
    matched: matching.has(phase),
    applied: applied.has(phase),
    reason: reasonFor(phase),
  }));
}

/** Where a provider keeps system text apart, it is shown here as a first message. */
function modelMessages(draft: Draft, given?: ProviderRequest): JsonObject[] {
  const request = given ?? requestWithoutHistory(draft);
  if ('contents' in request) {
    return request.systemInstruction
      ? [{ role: 'system', ...request.systemInstruction }, ...request.contents]
      : request.contents;
  }
  return 'system' in request ? [{ role: 'system', content: request.system }, ...request.messages] : request.messages;
}

function requestWithoutHistory(draft: Draft): ProviderRequest {
  const { system, around } = new Conversation([], 'openai', []).shape(draft, false);
  return around(system);
}
