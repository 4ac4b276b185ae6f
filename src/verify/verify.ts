import type { ReplyPart, ReplyProblem, VerifyReport, VerifyRequest } from '../../schemas/checks.js';
import type { JsonObject } from '../../schemas/json.js';
import type { Compiler } from '../compiler/compile.js';
import type { Configuration } from '../compiler/configuration.js';
import { positionsIn } from '../compiler/template/position.js';
import { contentFault, outputFault, takeJson } from './content.js';
import { Edges, ENCLOSURE } from './edges.js';
import type { Element } from './elements.js';
import { expectationOf, type Expectation } from './expectation.js';
import { repairPromptFor } from './repair-prompt.js';
import { ReplyReader } from './reply-reader.js';

const MOST_PROBLEMS = 100;

interface Fault extends Pick<ReplyProblem, 'code' | 'message'> {
  readonly offset: number;
}

interface Reading {
  readonly parts: ReplyPart[];
  readonly faults: Fault[];
}

/** Holds a model's reply against what its compile asked for. */
export function verify({ reply, ...request }: VerifyRequest, config: Configuration, compiler: Compiler): VerifyReport {
  const expected = expectationOf(request, config, compiler);
  const { parts, faults } = expected.outputSchema ? asJson(reply, expected.outputSchema) : asMarkdown(reply, expected);
  const positionAt = positionsIn(reply);
  const problems = faults
    .sort((a, b) => a.offset - b.offset)
    .map(({ code, message, offset }) => ({ code, message, ...positionAt(offset) }));
  return problems.length === 0
    ? { ok: true, problems, parts }
    : { ok: false, problems, parts, repairPrompt: repairPromptFor(problems) };
}

/** The strings of a JSON reply are data, so no tag is looked for in them. */
function asJson(reply: string, schema: JsonObject): Reading {
  const edges = new Edges(() => false);
  edges.read(reply, true);
  if (edges.openThought) return onlyThinking(edges.openThought);
  const text = reply.slice(edges.replyOffset);
  const fault = outputFault(text, schema);
  return {
    parts: text === '' ? [] : [{ type: 'text', text }],
    faults: fault ? [{ code: fault.code, message: `The reply ${fault.reason}.`, offset: firstWord(reply, edges) }] : [],
  };
}

function asMarkdown(reply: string, { mustEnclose, offered, isTag }: Expectation): Reading {
  const reader = new ReplyReader(offered);
  const parts = reader.read(reply, true);
  const { edges, elements } = reader;
  if (edges.openThought) return onlyThinking(edges.openThought);
  const isEnclosure = ({ bracket }: Element): boolean => bracket.name === ENCLOSURE;
  const enclosure = mustEnclose && enclosureFault(reply, edges, elements.list.filter(isEnclosure));
  const faults = enclosure ? [enclosure] : [];
  for (const element of elements.list) {
    if (faults.length === MOST_PROBLEMS) break;
    if (!element.tags && (isEnclosure(element) || !isTag(element.bracket.name))) continue;
    const fault = tagFault(element, edges.bodyOffset + element.bracket.start);
    if (fault) faults.push(fault);
  }
  return { parts, faults };
}

function onlyThinking({ name, offset }: NonNullable<Edges['openThought']>): Reading {
  return { parts: [], faults: [unclosed(name, offset)] };
}

function firstWord(reply: string, { replyOffset }: Edges): number {
  return replyOffset + Math.max(0, reply.slice(replyOffset).search(/\S/));
}

function enclosureFault(reply: string, edges: Edges, inner: readonly Element[]): Fault | undefined {
  const fault = (what: string, offset: number): Fault => {
    const fix = 'Put all of it inside one pair of <answer></answer> tags.';
    return { code: 'not_enclosed', message: `The reply ${what}. ${fix}`, offset };
  };
  const second = inner.find(({ bracket }) => bracket.kind !== 'close');
  if (!edges.opened) return fault('does not start with <answer>', firstWord(reply, edges));
  if (second) return fault('has a second <answer>', edges.bodyOffset + second.bracket.start);
  if (!edges.closed) return fault('does not end with </answer>', reply.trimEnd().length);
  return inner[0] && fault('goes on after </answer>', edges.bodyOffset + inner[0].bracket.start);
}

/** Where several of the app's tags share a name, content that suits any of them passes. */
function tagFault({ bracket: { name }, tags, closed }: Element, offset: number): Fault | undefined {
  if (!tags)
    return { code: 'tag_not_enabled', message: `<${name}> is not available here. Say it without that tag.`, offset };
  if (!closed) return unclosed(name, offset);
  const fault = takeJson(tags) ? contentFault(closed.content, tags) : undefined;
  return fault && { code: fault.code, message: `The content of <${name}> ${fault.reason}.`, offset };
}

function unclosed(name: string, offset: number): Fault {
  return { code: 'unclosed_tag', message: `<${name}> is never closed. End it with </${name}>.`, offset };
}
