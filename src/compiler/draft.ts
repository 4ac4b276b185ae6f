import type { CompileResult } from '../../schemas/compile-result.js';
import type { Phase } from '../../schemas/dynamic.js';
import { LIMITS } from '../../schemas/limits.js';
import { COST, spend } from '../capacity/effort.js';
import { Problem, quote } from '../problem.js';
import { blocksOf, warnOfUntaught } from './blocks/blocks.js';
import type { Conversation } from './formats/history.js';
import { placeBlocks } from './blocks/placement.js';
import type { Plan } from './plan/plan.js';
import { BLANK_LINE, joinSegments, type Segment } from './segment.js';
import { slotsOf, warnOfUnrendered } from './template/slots.js';
import type { TagBlock } from './blocks/tag-block.js';
import type { Template } from './template/ast.js';
import { problemAt, TemplateFault } from './template/fault.js';
import { guardValues } from './template/escape.js';
import { Renderer } from './template/render.js';
import { Scope } from './template/scope.js';
import { sumTokens, type Chunk } from './tokens/chunk.js';
import { chunksOf, tokensOf } from './tokens/passage.js';
import { DEFAULT_ENCODING } from './tokens/tokenizer.js';
import { Warnings } from './warnings.js';
import type { WorkflowRun } from './plan/workflow.js';

const DEFAULT_TEMPLATE_KEYS = new Set(['_instructions_override']);

export interface DraftInputs {
  readonly plan: Plan;
  readonly run: WorkflowRun;
  readonly tagBlock: TagBlock;
  readonly conversation: Conversation | undefined;
}

/** A whole, counted prompt. Under a budget there may be several before one fits. */
export interface Draft {
  readonly prompt: string;
  /** The request's own prompt as it was parsed, unless a phase replaced it. */
  readonly template: Template | undefined;
  readonly segments: readonly Segment[];
  readonly chunks: readonly Chunk[];
  readonly tokens: number;
  readonly turn: CompileResult['turn'];
  readonly phases: readonly Phase[];
  readonly warnings: Warnings;
}

/** Renders, places the blocks and counts, leaving out the tags, phases and instructions in `dropped`. */
export function draftPrompt({ plan, run, tagBlock, conversation }: DraftInputs, dropped: ReadonlySet<object>): Draft {
  const { request, findPartial } = plan;
  const encoding = request.encoding ?? DEFAULT_ENCODING;
  const warnings = new Warnings();
  const slots = slotsOf(run, dropped);
  const scope = new Scope(
    request,
    {
      slots,
      locale: request.locale || undefined,
      userMessage: () => conversation?.userMessage,
      guidance: () => conversation?.guidance(warnings),
    },
    request.templateKeys ? new Set(request.templateKeys) : DEFAULT_TEMPLATE_KEYS,
  );
  const [onMissing, singleBraces] = [request.onMissing ?? 'error', request.singleBraces ?? true];
  const renderer = new Renderer({ scope, onMissing, singleBraces, findPartial, warnings });

  const phases = plan.phases.applied.filter((phase) => !dropped.has(phase));
  const rendered: Segment[] = [];
  let template: Template | undefined;
  if (phases[0]?.replace === undefined) {
    template = renderer.render(request.prompt, plan.syntax, { kind: 'prompt' }, rendered);
    if (request.syntax == null) questionGuessedSyntax(template, warnings);
  }
  for (const { name, replace, append } of phases) {
    if (append !== undefined) rendered.push(BLANK_LINE);
    renderer.render(replace ?? append ?? '', 'template', { kind: 'phase', name }, rendered);
  }

  const blocks = blocksOf(plan.switches, tagBlock.without(dropped));
  spend(rendered.length * COST.step);
  warnOfUntaught(blocks, warnings);
  const segments = guardValues(placeBlocks(rendered, blocks, warnings));
  const whole = joinSegments(segments);
  if (whole.text.length > LIMITS.outputLength) {
    const limit = LIMITS.outputLength.toLocaleString('en');
    throw new Problem(
      'limit_exceeded',
      `With its blocks, the prompt is longer than ${limit} characters. Enable fewer tags.`,
    );
  }

  // For all that reads the prompt from here on, up to writing it into the answer.
  spend(whole.text.length * COST.readCharacter + segments.length * COST.step);

  let turn: Draft['turn'];
  if (run.generate) {
    const { name, placement } = run.generate;
    const turnSegments: Segment[] = [];
    renderer.render(run.generate.template, 'template', { kind: 'node', name }, turnSegments);
    const passage = joinSegments(guardValues(turnSegments));
    spend(passage.text.length * COST.readCharacter);
    if (passage.text.trim() !== '') turn = { text: passage.text, placement, tokens: tokensOf(passage, encoding) };
  }
  if (slots) warnOfUnrendered(slots, warnings);

  const chunks = chunksOf(whole);
  return {
    prompt: whole.text,
    template,
    segments,
    chunks,
    tokens: sumTokens(chunks, encoding),
    turn,
    phases,
    warnings,
  };
}

/** A prompt read as text only because nothing said otherwise must not pass a template on unnoticed. */
export function questionGuessedSyntax({ text, closingTag, passedName }: Template, warnings: Warnings): void {
  const fix = 'Send state to render the prompt as a template, or syntax: "text" to keep it as it is.';
  if (closingTag) {
    const message = `${quote(closingTag.written)} looks like a template, and all its branches would reach the model. ${fix}`;
    throw problemAt(
      { text, origin: { kind: 'prompt' } },
      new TemplateFault('ambiguous_syntax', message, closingTag.offset),
    );
  }
  if (passedName) warnings.add('unresolved_variable', `${quote(passedName.written)} stays as written. ${fix}`);
}
