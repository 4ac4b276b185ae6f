import type { Page, PageQuery } from '../../../schemas/common.js';
import { LIMITS } from '../../../schemas/limits.js';
import { invalidField } from '../../problem.js';

const DEFAULT_LIMIT = 100;
const LARGEST_POSITION = 2 ** 31 - 1;

/** A page of a list ordered by id. Its cursor is an id, so writes between pages make it skip or repeat nothing. */
export function pageById<Item extends { id: string; body: object }>(
  sorted: readonly Item[],
  { limit = DEFAULT_LIMIT, cursor }: PageQuery,
): Page<Item> {
  const after = cursor ? readCursor(cursor, /^id:(.+)$/) : '';
  const rest = sorted.filter(({ id }) => id > after);
  const items: Item[] = [];
  let bytes = 0;
  for (const item of rest) {
    if (items.length === limit || bytes >= LIMITS.pageBytes) return pageOf(items, `id:${items.at(-1)?.id}`);
    bytes += Buffer.byteLength(JSON.stringify(item.body));
    items.push(item);
  }
  return { items };
}

/** The same for small items in any order, each with a key of its own. */
export function pageByKey<Item extends object>(
  items: readonly Item[],
  keyOf: (item: Item) => string,
  query: PageQuery,
): Page<Item> {
  const sorted = items.map((body) => ({ id: keyOf(body), body })).sort((a, b) => (a.id < b.id ? -1 : 1));
  return mapPage(pageById(sorted, query), ({ body }) => body);
}

/** A page of a list that counts down to 1 without gaps, such as versions. `load` may stop short of the limit. */
export async function pageByPosition<Item>(
  { limit = DEFAULT_LIMIT, cursor }: PageQuery,
  load: (upTo: number, limit: number) => Promise<Item[]>,
  positionOf: (item: Item) => number,
): Promise<Page<Item>> {
  const items = await load(positionIn(cursor), limit);
  const last = items.at(-1);
  return last && positionOf(last) > 1 ? pageOf(items, `at:${positionOf(last) - 1}`) : { items };
}

/**
 * The same for a list with gaps, where only one item more shows that there is another page. `load` may not stop short.
 * `shareOf` is how much of a page an item fills, where they can be large.
 */
export async function pageOfMatches<Item>(
  { limit = DEFAULT_LIMIT, cursor }: PageQuery,
  load: (upTo: number, limit: number) => Promise<Item[]>,
  positionOf: (item: Item) => number,
  shareOf: (item: Item) => number = () => 0,
): Promise<Page<Item>> {
  const items = await load(positionIn(cursor), limit + 1);
  let filled = 0;
  const last = items.findIndex((item) => (filled += shareOf(item)) >= 1);
  const [next] = items.splice(last === -1 ? limit : Math.min(last + 1, limit));
  return next ? pageOf(items, `at:${positionOf(next)}`) : { items };
}

function positionIn(cursor: string | undefined): number {
  return cursor ? Number(readCursor(cursor, /^at:(\d{1,9})$/)) : LARGEST_POSITION;
}

export function mapPage<From, To>(page: Page<From>, convert: (item: From) => To): Page<To> {
  return { ...page, items: page.items.map(convert) };
}

function pageOf<Item>(items: Item[], cursor: string): Page<Item> {
  return { items, nextCursor: Buffer.from(cursor).toString('base64url') };
}

function readCursor(cursor: string, shape: RegExp): string {
  const position = shape.exec(Buffer.from(cursor, 'base64url').toString())?.[1];
  if (position === undefined)
    throw invalidField(['cursor'], 'not a cursor of this list; send the nextCursor of the page before');
  return position;
}
