import type { Encoding } from '../../../schemas/compile-request.js';
import type { Explanation, SlotDecision } from '../../../schemas/compile-result.js';
import type { Phase } from '../../../schemas/dynamic.js';
import { SWITCHES, tagId } from '../../../schemas/features.js';
import type { JsonObject } from '../../../schemas/json.js';
import { COST, spend } from '../../capacity/effort.js';
import { quote } from '../../quote.js';
import type { TagBlock } from '../blocks/tag-block.js';
import type { Caches } from '../caches.js';
import type { Fitted } from '../fit/fit.js';
import { isWhole, planCall, type PlannedCall } from '../plan/call.js';
import { failingName } from '../plan/condition.js';
import { pieceId } from '../plan/pieces.js';
import type { Plan } from '../plan/plan.js';
import type { Draft } from '../render/draft.js';
import { finestSegments, joinSegments, stablePrefix, type Segment } from '../segment.js';
import { write, type Written } from '../write/write.js';
import { explainCall } from './call.js';

/** What the earlier steps gave. */
export interface Steps extends Fitted {
  readonly plan: Plan;
  readonly tagBlock: TagBlock;
  readonly written: Written | undefined;
}

/** Works from the plan and the draft that became the answer, so it cannot tell a different story. */
export function explain(steps: Steps, caches: Caches): Explanation {
  const { plan, draft, written, counted } = steps;
  const [{ encoding, switches, run, call }, [prompt, ...others], { passages }] = [plan, draft.messages, caches];
  const { length, brokenBy } = stablePrefix(prompt.segments);
  const stableTokens =
    length === prompt.text.length
      ? prompt.tokens
      : passages.tokensOf(passages.of(prompt.text.slice(0, length)), encoding);
  const features = SWITCHES.map((name) => [name, { enabled: switches[name].enabled, from: switches[name].from }]);
  const explanation: Explanation = {
    segments: explainSegments(prompt.segments, encoding, caches),
    features: Object.fromEntries(features) as Explanation['features'],
    tags: explainTags(steps, caches),
    phases: explainPhases(plan, draft),
    nodes: run.nodes.map((node) =>
      node.type === 'generate'
        ? { ...node, diagnostics: { ...node.diagnostics, input: { prompt: transcriptOf(steps, caches) } } }
        : node,
    ),
    cache: { stableTokens, brokenBy },
  };
  if (others.length > 0) {
    explanation.messages = others.map(({ kind, role, segments }) => ({
      kind: kind as 'chat' | 'turn',
      role,
      segments: explainSegments(segments, encoding, caches),
    }));
  }
  if (run.attached.length > 0) explanation.slots = explainSlots(plan, draft);
  if (!isWhole(call) || !written || !counted) return explanation;
  const { marks, ...ofCall } = explainCall(call, counted, written, stableTokens / (prompt.tokens || 1));
  return { ...explanation, cache: { ...explanation.cache, marks }, ...ofCall };
}

function overBudget({ request: { maxTokens, maxInputTokens } }: Plan): string {
  const limits = [...(maxTokens == null ? [] : ['maxTokens']), ...(maxInputTokens == null ? [] : ['maxInputTokens'])];
  return `It was dropped to fit ${limits.join(' and ')}.`;
}

/** Neighbours from one template are shown as one segment. */
function explainSegments(
  segments: readonly Segment[],
  encoding: Encoding,
  { passages }: Caches,
): Explanation['segments'] {
  const groups: [Segment, ...Segment[]][] = [];
  for (const current of finestSegments(segments)) {
    if (current.passage.text === '') continue;
    const group = groups.at(-1);
    if (group?.[0].source === current.source) group.push(current);
    else groups.push([current]);
  }
  spend(groups.length * COST.parsedNode);
  return groups.map((group) => {
    const passage = joinSegments(group, passages);
    return { text: passage.text, tokens: passages.tokensOf(passage, encoding), source: group[0].source };
  });
}

function explainTags({ plan, tagBlock, dropped }: Steps, { tagSets }: Caches): Explanation['tags'] {
  const { enabled, from } = plan.switches.includeInstructionsForTags;
  const blockOff = `includeInstructionsForTags is off (${from === 'default' ? 'no layer turns it on' : `decided by the ${from}`}).`;
  const leftOut = new Map(tagBlock.withoutInstructions.map((tag) => [tagId(tag), 'It has no llmInstructionsMd.']));
  for (const { kind, name } of dropped) if (kind === 'tag') leftOut.set(name, overBudget(plan));
  return tagSets.decisions(plan.layers, plan.phases.tagSetter, plan.config).map((decision) => {
    const reason = decision.included && (enabled ? leftOut.get(tagId(decision)) : blockOff);
    return reason ? { ...decision, included: false, reason } : decision;
  });
}

function explainPhases(plan: Plan, draft: Draft): Explanation['phases'] {
  const { request, phases } = plan;
  const [matching, applied] = [new Set(phases.matched), new Set(draft.phases)];
  const reasonFor = (phase: Phase): string => {
    const { when } = phase;
    if (applied.has(phase)) return when ? 'Its condition holds.' : 'It has no condition.';
    if (matching.has(phase)) {
      return phase.replace === undefined
        ? overBudget(plan)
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

function explainSlots(plan: Plan, { dropped, slots }: Draft): SlotDecision[] {
  const { attached, nodes } = plan.run;
  const attaching = nodes.filter(({ type }) => type === 'instruction');
  let kept = 0;
  return attached.map(({ name, text }, index) => {
    const node = attaching[index - (attached.length - attaching.length)]?.name;
    const leftOut = (reason: string): SlotDecision => ({ name, node, applied: false, reason });
    if (dropped.has(pieceId('instruction', index))) return leftOut(overBudget(plan));
    const slot = slots?.list[kept++]?.text;
    if (text === '') return leftOut('Its text is empty.');
    if (slot?.rendered) return { name, node, applied: true, reason: 'A template prints it.' };
    return leftOut(slots?.byName[name] === slot ? 'No template prints it.' : 'A later slot has the same name.');
  });
}

/** Without a history nothing was written, and the authored messages are shown alone. */
function transcriptOf({ plan, draft, written }: Steps, { findModel }: Caches): JsonObject[] {
  const call = plan.call ?? (planCall({ messages: [] }, plan.phases, findModel) as PlannedCall);
  return call.format.transcript((written ?? write(draft, [], call, {})).request);
}
