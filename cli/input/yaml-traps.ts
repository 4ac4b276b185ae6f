import { isAlias, isMap, isScalar, isSeq, Scalar, type Alias, type Document, type Node, type YAMLMap } from 'yaml';
import { PASSED_THROUGH } from '../../schemas/json.js';
import type { FieldPath } from '../../src/problem.js';
import { quote } from '../../src/quote.js';

export const UNQUOTED_BRACES = 'YAML reads text that starts with "{" as an object. Put it in quotes, or under "|".';

/** What aliases may add to a file, in characters: far more than a server takes, far less than memory holds. */
const MOST_EXPANSION = 64 * 2 ** 20;
const NODE_SIZE = 4;
const VALUE_FIELDS: FieldPath = ['state', 'defaults', 'when'];
const RANGE_TESTS: FieldPath = ['gt', 'gte', 'lt', 'lte'];

export type AliasTargets = ReadonlyMap<Alias, Node>;

interface Reading {
  readonly root: FieldPath;
  readonly isJson: boolean;
  readonly fault: (offset: number, message: string) => Error;
}

export function isMergeKey(key: unknown): boolean {
  return isScalar(key) && key.type === Scalar.PLAIN && key.source === '<<';
}

/** Refuses what is valid YAML, but would not reach the server as its author wrote it. Long integers are kept where they can be. */
export function checkYaml(document: Document, { root, isJson, fault }: Reading): AliasTargets {
  const anchors = new Map<string, Node>();
  const sizes = new Map<Node, number>();
  const targets = new Map<Alias, Node>();
  const path = [...root];
  let expansion = 0;

  const refuse = (node: Node, message: string): Error =>
    fault(node.range?.[0] ?? 0, path.length > 0 ? `${path.join('.')}: ${message}` : message);
  const resolved = (node: unknown): unknown => (isAlias(node) ? targets.get(node) : node);

  /** Returns the node's size with its aliases written out. */
  const check = (node: Node | null): number => {
    if (node === null) return NODE_SIZE;
    if (isAlias(node)) return checkAlias(node);
    if (node.anchor) anchors.set(node.anchor, node);
    let size = NODE_SIZE;
    if (isScalar(node)) {
      if (PASSED_THROUGH.includes(path[0] as string) && isLongInteger(node)) node.value = BigInt(node.source as string);
      const trap = scalarTrap(node, !isJson && isTemplateValue(path));
      if (trap) throw refuse(node, trap);
      size += node.source?.length ?? 0;
    } else if (isMap(node)) size += checkPairs(node as YAMLMap<Scalar<string>, Node | null>);
    else for (const [index, item] of node.items.entries()) size += checkAt(index, item as Node);
    if (node.anchor) sizes.set(node, size);
    return size;
  };

  const checkAt = (step: string | number, node: Node | null): number => {
    path.push(step);
    const size = check(node);
    path.pop();
    return size;
  };

  const checkAlias = (alias: Alias): number => {
    const target = anchors.get(alias.source);
    if (!target) throw refuse(alias, `no anchor &${alias.source} comes before this. If it is text, put it in quotes.`);
    const size = sizes.get(target);
    if (size === undefined) throw refuse(alias, 'this alias stands inside its own anchor. Move it out.');
    if ((expansion += size) > MOST_EXPANSION) throw refuse(alias, 'the aliases make this file too large. Use fewer.');
    targets.set(alias, target);
    return size;
  };

  const checkPairs = (map: YAMLMap<Scalar<string>, Node | null>): number => {
    const keys = new Set<string>();
    let size = 0;
    for (const { key, value } of map.items) {
      if (map.flow && value === null) throw refuse(map, UNQUOTED_BRACES);
      if (key.anchor) check(key);
      if (isMergeKey(key)) {
        size += check(value);
        const source = resolved(value);
        if (!(isSeq(source) ? source.items.map(resolved) : [source]).every(isMap)) {
          throw refuse(key, '"<<" merges objects only. Give it the alias of one, or a list of such.');
        }
        continue;
      }
      if (keys.has(key.value)) throw refuse(key, `the key ${quote(key.value)} is given twice. Keep one.`);
      keys.add(key.value);
      size += key.value.length + checkAt(key.value, value);
    }
    return size;
  };

  check(document.contents);
  return targets;
}

/** Templates print these and conditions compare their text, so no schema says which type was meant. */
function isTemplateValue(path: FieldPath): boolean {
  return path.slice(0, -1).some((step) => VALUE_FIELDS.includes(step)) && !RANGE_TESTS.includes(path.at(-1) ?? '');
}

function isLongInteger({ value, source = '' }: Scalar): boolean {
  return typeof value === 'number' && /^[-+]?\d+$/.test(source) && !Number.isSafeInteger(value);
}

function scalarTrap(scalar: Scalar, spellingCounts: boolean): string | undefined {
  const { type, tag, value, source = '' } = scalar;
  if (typeof value === 'number') {
    if (!Number.isFinite(value)) return `${source} is not a number that JSON can hold. Put it in quotes.`;
    if (String(value) === source) return undefined;
    if (isLongInteger(scalar)) {
      return `${source} is too large to keep its digits as a number. Put it in quotes.`;
    }
    if (spellingCounts || /^[-+]?0\d/.test(source)) {
      return `${source} would be read as the number ${value}. Write that, or "${source}" for the text.`;
    }
  }
  if (spellingCounts && type === Scalar.PLAIN && !tag && /^(yes|no|on|off)$/i.test(source)) {
    return `YAML versions differ on ${source}. Write ${/^(yes|on)$/i.test(source)}, or "${source}" for the text.`;
  }
  return undefined;
}
