import type { Finding } from '../../../schemas/checks.js';
import { ALL_BLOCKS } from '../../compiler/template/names.js';
import { readValue } from '../../compiler/template/values.js';
import { quote } from '../../problem.js';
import { canMeet, heaviest } from '../choices.js';
import { codeAt } from '../code.js';
import { at } from '../finding.js';
import type { Piece } from '../outline.js';
import type { Subject } from '../subject.js';

/** The shortest prefix that providers cache. */
const FEWEST_CACHED_TOKENS = 1024;

/** The first value of a prompt, where much text that never changes comes after it and so cannot be cached. */
export function* cacheUnfriendly(subject: Subject): Generator<Finding> {
  const { bases, appended } = subject.outline;
  // In code, as in `/users/{id}`, single braces are most likely meant to stay.
  const isValue = ({ node, place }: Piece): boolean =>
    node.type === 'variable' &&
    (node.form !== 'single' || readValue(subject.request, node.name.path) != null || !codeAt(place, node.offset));
  const weigh = ({ node }: Piece): number => (node.type === 'text' ? subject.tokensOf(node.passage) : 0);
  const stableIn = (pieces: readonly Piece[]): number =>
    heaviest(pieces, weigh).reduce((sum, piece) => sum + weigh(piece), 0);

  const blocks = subject.blocksFor(subject.tagsIn(undefined)).each;
  const tail = appended.flatMap(({ pieces }) => pieces);
  let stableInTail: number | undefined;
  // Appended phases hold the first value only after a base that has none.
  const plainBase = bases.find(({ pieces }) => !pieces.some(isValue));
  const flows = [...bases.map(({ pieces }) => pieces), ...(plainBase ? [[...plainBase.pieces, ...tail]] : [])];
  const reported = new Set<Piece['node']>();

  for (const [index, pieces] of flows.entries()) {
    const first = pieces.findIndex(isValue);
    const value = pieces[first];
    if (value?.node.type !== 'variable' || reported.has(value.node)) continue;

    const placed = new Set(
      pieces.slice(0, first).map(({ node }) => node.type === 'placeholder' && (node.name as string)),
    );
    const inBlocks = blocks
      .filter(({ source }) => !placed.has(ALL_BLOCKS) && !placed.has(source.name ?? ''))
      .reduce((sum, { passage }) => sum + subject.tokensOf(passage), 0);
    const after = pieces.slice(first).filter(({ choice }) => canMeet(choice, value.choice));
    const tokens = inBlocks + stableIn(after) + (index < bases.length ? (stableInTail ??= stableIn(tail)) : 0);
    if (tokens < FEWEST_CACHED_TOKENS) continue;

    reported.add(value.node);
    const fix = `Move it to the end${inBlocks > 0 ? `, below {{${ALL_BLOCKS}}}` : ''}.`;
    const count = tokens.toLocaleString('en');
    const message = `${quote(value.node.written)} comes before ${count} tokens of fixed text, which a provider then cannot cache. ${fix}`;
    yield { code: 'cache_unfriendly', severity: 'warning', message, ...at(value.place, value.node.offset) };
  }
}
