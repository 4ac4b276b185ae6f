import type { Finding } from '../../../schemas/checks.js';
import { ALL_BLOCKS } from '../../compiler/template/names.js';
import { quote } from '../../quote.js';
import { canMeet, heaviest } from '../choices.js';
import { at } from '../finding.js';
import type { Leaf } from '../outline.js';
import type { Subject } from '../subject.js';
import { valueTest } from '../variables.js';

/** The shortest prefix that providers cache. */
const FEWEST_CACHED_TOKENS = 1024;

/** The first value of a prompt, where much text that never changes comes after it and so cannot be cached. */
export function* cacheUnfriendly(subject: Subject): Generator<Finding> {
  const { bases, appended } = subject.outline;
  const hasValue = valueTest(subject);
  // Without a value, `{name}` stays as written, and so is fixed text.
  const isValue = ({ node }: Leaf): boolean =>
    node.type === 'variable' &&
    (!node.single || hasValue(node.name) || (node.single.suffix === 'optional' && !node.single.inCode));
  const weigh = ({ node }: Leaf): number => (node.type === 'text' ? subject.tokensOf(node.passage) : 0);
  const stableIn = (leaves: readonly Leaf[]): number =>
    heaviest(leaves, weigh).reduce((sum, leaf) => sum + weigh(leaf), 0);

  const blocks = subject.blocksFor(subject.tagsIn(undefined)).each;
  const tail = appended.flatMap(({ leaves }) => leaves);
  let stableInTail: number | undefined;
  // Appended phases hold the first value only after a base that has none.
  const plainBase = bases.find(({ leaves }) => !leaves.some(isValue));
  const flows = [...bases.map(({ leaves }) => leaves), ...(plainBase ? [[...plainBase.leaves, ...tail]] : [])];
  const reported = new Set<Leaf['node']>();

  for (const [index, leaves] of flows.entries()) {
    const first = leaves.findIndex(isValue);
    const value = leaves[first];
    if (value?.node.type !== 'variable' || reported.has(value.node)) continue;

    const placed = new Set(
      leaves.slice(0, first).map(({ node }) => node.type === 'placeholder' && (node.name as string)),
    );
    const inBlocks = blocks
      .filter(({ source }) => !placed.has(ALL_BLOCKS) && !placed.has(source.name ?? ''))
      .reduce((sum, { passage }) => sum + subject.tokensOf(passage), 0);
    const after = leaves.slice(first).filter(({ choice }) => canMeet(choice, value.choice));
    const tokens = inBlocks + stableIn(after) + (index < bases.length ? (stableInTail ??= stableIn(tail)) : 0);
    if (tokens < FEWEST_CACHED_TOKENS) continue;

    reported.add(value.node);
    const fix = `Move it to the end${inBlocks > 0 ? `, below {{${ALL_BLOCKS}}}` : ''}${subject.request.model ? ', or into turn if it changes during a conversation' : ''}.`;
    const count = tokens.toLocaleString('en');
    const message = `${quote(value.node.written)} comes before ${count} tokens of fixed text, which a provider then cannot cache. ${fix}`;
    yield { code: 'cache_unfriendly', severity: 'warning', message, ...at(value.place, value.node.offset) };
  }
}
