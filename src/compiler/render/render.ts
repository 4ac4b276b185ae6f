import { LIMITS } from '../../../schemas/limits.js';
import { COST, spend } from '../../capacity/effort.js';
import { Problem } from '../../problem.js';
import { untaughtWarning, type Blocks } from '../blocks/blocks.js';
import { placeBlocks } from '../blocks/placement.js';
import type { TagBlock } from '../blocks/tag-block.js';
import type { Caches } from '../caches.js';
import type { PlannedMessage } from '../plan/authored-messages.js';
import { without, type PieceIds } from '../plan/pieces.js';
import type { Plan } from '../plan/plan.js';
import { isBlankText, BLANK_LINE, joinSegments, type Segment } from '../segment.js';
import { guardValues } from '../template/guard.js';
import { DEFAULT_TEMPLATE_KEYS } from '../template/names.js';
import { Renderer } from '../template/renderer.js';
import { Scope, type Slots } from '../template/scope.js';
import { sumTokens } from '../tokens/chunk.js';
import type { Passage } from '../tokens/passage.js';
import { Warnings } from '../warnings.js';
import type { Draft, DraftMessage } from './draft.js';
import { questionGuessedSyntax } from './guessed-syntax.js';
import { slotsOf, unrenderedWarnings } from './slots.js';

interface Rendered {
  readonly planned: PlannedMessage;
  readonly segments: readonly Segment[];
  readonly whole: Passage;
}

/** Renders each authored message and counts it, leaving out the pieces in `dropped`. */
export function render(plan: Plan, tagBlock: TagBlock, dropped: PieceIds, caches: Caches): Draft {
  const { passages } = caches;
  const warnings = new Warnings();
  const slots = slotsOf(plan.run, dropped);
  const renderer = rendererFor(plan, slots, warnings, caches);

  const rendered: Rendered[] = [];
  for (const planned of plan.messages) {
    let segments: Segment[] = [];
    for (const source of planned.templates) {
      if (source.piece && dropped.has(source.piece)) continue;
      if (source !== planned.templates[0]) segments.push(BLANK_LINE);
      const parsed = renderer.render(source.text, source.syntax, source.origin, segments);
      if (parsed.sign && plan.syntaxLeftOut) warnings.addAll([questionGuessedSyntax(parsed.text, parsed.sign)]);
    }
    const isPrompt = planned.kind === 'prompt';
    if (isPrompt) segments = withBlocks(segments, caches.blocks.of(plan.switches, tagBlock.without(dropped)), warnings);
    segments = guardValues(segments, passages);
    const whole = joinSegments(segments, passages);
    if (isPrompt && whole.text.length > LIMITS.outputLength) throw tooLong();
    // Pays ahead for the later passes over this text, serializing it included.
    spend(whole.text.length * COST.readCharacter + segments.length * COST.step);
    if (isPrompt || !isBlankText(whole.text)) rendered.push({ planned, segments, whole });
  }
  if (slots) warnings.addAll(unrenderedWarnings(slots));

  // Counting is the costly part, so it waits until no template can fail any more.
  const messages = rendered.map((message) => counted(message, plan, caches));
  return {
    messages: messages as [DraftMessage, ...DraftMessage[]],
    tokens: messages.reduce((sum, { tokens }) => sum + tokens, 0),
    phases: without(dropped, 'phase', plan.phases.applied),
    dropped,
    slots,
    warnings: warnings.list,
  };
}

function rendererFor(plan: Plan, slots: Slots | undefined, warnings: Warnings, { parse, passages }: Caches): Renderer {
  const { request, call, syntaxLeftOut, findPartial } = plan;
  let hasWarned = false;
  const guidance = (): string | undefined => {
    const found = plan.guidance?.();
    if (found && !hasWarned) warnings.addAll(found.warnings);
    hasWarned = true;
    return found?.text;
  };
  const scope = new Scope(
    request,
    { slots, locale: request.locale || undefined, userMessage: () => call?.history.userText, guidance },
    request.templateKeys ? new Set(request.templateKeys) : DEFAULT_TEMPLATE_KEYS,
  );
  const [onMissing, singleBraces] = [request.onMissing ?? 'error', request.singleBraces ?? undefined];
  return new Renderer({ parse, passages, scope, onMissing, singleBraces, syntaxLeftOut, findPartial, warnings });
}

function withBlocks(segments: readonly Segment[], blocks: Blocks, warnings: Warnings): Segment[] {
  spend(segments.length * COST.step);
  const placed = placeBlocks(segments, blocks);
  warnings.addAll(blocks.untaught.map(untaughtWarning));
  warnings.addAll(placed.warnings);
  return placed.segments;
}

function counted({ planned, segments, whole }: Rendered, { encoding }: Plan, { passages }: Caches): DraftMessage {
  const { kind, role, anchor } = planned;
  const chunks = passages.chunksOf(whole);
  return { kind, role, anchor, text: whole.text, segments, chunks, tokens: sumTokens(chunks, encoding) };
}

function tooLong(): Problem {
  const limit = LIMITS.outputLength.toLocaleString('en');
  return new Problem(
    'limit_exceeded',
    `With its blocks, the prompt is longer than ${limit} characters. Enable fewer tags.`,
  );
}
