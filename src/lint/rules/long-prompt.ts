import type { Finding } from '../../../schemas/checks.js';
import { placeBlocks } from '../../compiler/blocks/placement.js';
import { BLANK_LINE, joinSegments, segment, type Segment } from '../../compiler/segment.js';
import { uncutPassage } from '../../compiler/tokens/passage.js';
import { Problem } from '../../problem.js';
import { heaviest } from '../choices.js';
import { at, describePlace } from '../finding.js';
import type { Flow, Leaf } from '../outline.js';
import type { Subject } from '../subject.js';

const MOST_TOKENS = 1500;
const NOTHING = uncutPassage('');

/** The longest result: of the fixed text along the longest branches, or of the compile with the given state. */
export function* longPrompt(subject: Subject): Generator<Finding> {
  const { request, trial, outline } = subject;
  if ((request.maxTokens ?? Infinity) <= MOST_TOKENS) return;

  let { tokens, base } = longestResult(subject);
  if (!(trial instanceof Problem) && trial.result.tokens > tokens) {
    tokens = trial.result.tokens;
    base = outline.bases.find(({ phase }) => phase === trial.draft.phases[0]) ?? (outline.bases[0] as Flow);
  }
  tokens = Math.min(tokens, request.maxTokens ?? Infinity);
  if (tokens <= MOST_TOKENS) return;
  const message =
    `With all that is added to it, ${describePlace(base.unit)} can reach ${tokens.toLocaleString('en')} tokens, which ` +
    'is over 1,500. Move what only some turns need into phases, or set maxTokens and priorities.';
  yield { code: 'long_prompt', severity: 'info', message, ...at(base.unit) };
}

function longestResult({ outline, passages, tokensOf, tagsIn, blocksFor }: Subject): { tokens: number; base: Flow } {
  const flows = [...outline.bases, ...outline.appended];
  const all = flows.flatMap<Flow | Leaf>((flow) => [flow, ...flow.leaves]);
  const taken = heaviest(all, (item) =>
    'node' in item && item.node.type === 'text' ? tokensOf(item.node.passage) : 0,
  );
  const applied = taken.filter((item) => 'leaves' in item);

  const rendered = taken.flatMap((item): Segment | Segment[] => {
    if ('leaves' in item) return item.phase?.append === undefined ? [] : BLANK_LINE;
    const { node } = item;
    const own = segment(node.type === 'text' ? node.passage : NOTHING, { kind: 'prompt' });
    return node.type === 'placeholder' ? { ...own, placeholder: node.name } : own;
  });
  const blocks = blocksFor(tagsIn(applied.find(({ phase }) => phase?.tagsEnabled)?.phase));
  return { tokens: tokensOf(joinSegments(placeBlocks(rendered, blocks).segments, passages)), base: applied[0] as Flow };
}
