import { isAlias, isMap, isScalar, isSeq, Scalar, type Document, type Node, type Pair } from 'yaml';
import type { Position } from '../../src/compiler/template/position.js';
import type { FieldPath } from '../../src/problem.js';
import { isMergeKey, type AliasTargets } from './yaml-traps.js';

interface Parsed {
  readonly document: Document;
  readonly targets: AliasTargets;
  readonly text: string;
}

type Entry = Pair<Node | null, Node | null>;

const BLANKS = /[ \t\r\n]/g;
const BLANK_ESCAPE = /^\\(?:[ \t\ntrn]|[xuU]0*(?:9|a|d|20))$/i;

/** What stands for one character of the value, other than a blank, in each style of scalar. */
const UNITS: Partial<Record<Scalar.Type, RegExp>> = {
  QUOTE_DOUBLE: /\\(?:x.{2}|u.{4}|U.{8}|.)|[^ \t\n]/gs,
  QUOTE_SINGLE: /''|[^ \t\n]/g,
};

/** Where a field stands in the file, or the character at `position` in the field's text. */
export function offsetOf(parsed: Parsed, field: FieldPath, { line, column = 1 }: Partial<Position> = {}): number {
  const resolved = (node: unknown): unknown => (isAlias(node) ? parsed.targets.get(node) : node);
  const entryIn = (node: unknown, step: string | number): Pick<Entry, 'key' | 'value'> | undefined => {
    if (isSeq<Node>(node)) return { key: node.items[Number(step)] ?? null, value: node.items[Number(step)] ?? null };
    if (!isMap<Node, Node>(node)) return undefined;
    const own = node.items.find(({ key }) => isScalar(key) && key.value === String(step));
    const merged = node.items.filter(({ key }) => isMergeKey(key)).map(({ value }) => resolved(value));
    const sources = merged.flatMap((source) => (isSeq(source) ? source.items.map(resolved) : [source]));
    return own ?? sources.map((source) => entryIn(source, step)).find(Boolean);
  };

  let node: unknown = parsed.document.contents;
  let offset = parsed.document.contents?.range?.[0] ?? 0;
  for (const step of field) {
    const entry = entryIn(node, step);
    if (!entry?.key) return offset;
    [node, offset] = [resolved(entry.value), entry.key.range?.[0] ?? offset];
  }
  return line !== undefined && isScalar(node) ? offsetInScalar(node, parsed.text, line, column) : offset;
}

/**
 * Indenting and folding change only blanks. So the value's nth other character is the source's nth, once an escape
 * counts as what it stands for.
 */
function offsetInScalar({ value, type, range }: Scalar, text: string, line: number, column: number): number {
  const lines = String(value).split('\n', line);
  let ahead = [...lines.slice(0, -1), lines.at(-1)?.slice(0, column - 1)].join('').replace(BLANKS, '').length;

  const [start = 0, end = 0] = range ?? [];
  const isBlock = type === Scalar.BLOCK_LITERAL || type === Scalar.BLOCK_FOLDED;
  const body = isBlock ? text.indexOf('\n', start) + 1 : start + (type === Scalar.PLAIN ? 0 : 1);
  for (const { 0: unit, index } of text.slice(body, end).matchAll((type && UNITS[type]) ?? /[^ \t\n]/g)) {
    if (unit !== '\\N' && BLANK_ESCAPE.test(unit)) continue;
    if (ahead <= 0) return body + index;
    ahead -= /^\\U(?!0000)/.test(unit) ? 2 : 1;
  }
  return start;
}
