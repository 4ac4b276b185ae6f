import type { Page, PageQuery } from '../../schemas/common.js';
import { invalidField } from '../problem.js';

const DEFAULT_LIMIT = 100;
const LARGEST_POSITION = 2 ** 31 - 1;

/** A page of a list ordered by id. Its cursor is an id, so writes between pages make it skip or repeat nothing. */
export function pageById<Item extends { id: string }>(
  sorted: readonly Item[],
  { limit = DEFAULT_LIMIT, cursor }: PageQuery,
): Page<Item> {
  const after = cursor ? readCursor(cursor, /^id:(.+)$/) : '';
  const rest = sorted.filter(({ id }) => id > after);
  return pageFrom(rest, limit, (items) => `id:${items[limit - 1]?.id}`);
}

/** A page of a list that counts down, such as versions. */
export async function pageByPosition<Item>(
  { limit = DEFAULT_LIMIT, cursor }: PageQuery,
  load: (upTo: number, limit: number) => Promise<Item[]>,
  positionOf: (item: Item) => number,
): Promise<Page<Item>> {
  const upTo = cursor ? Number(readCursor(cursor, /^at:(\d{1,9})$/)) : LARGEST_POSITION;
  return pageFrom(await load(upTo, limit + 1), limit, (items) => `at:${positionOf(items[limit] as Item)}`);
}

export function mapPage<From, To>(page: Page<From>, convert: (item: From) => To): Page<To> {
  return { ...page, items: page.items.map(convert) };
}

function pageFrom<Item>(rest: Item[], limit: number, cursorOf: (items: Item[]) => string): Page<Item> {
  if (rest.length <= limit) return { items: rest };
  return { items: rest.slice(0, limit), nextCursor: Buffer.from(cursorOf(rest)).toString('base64url') };
}

function readCursor(cursor: string, shape: RegExp): string {
  const position = shape.exec(Buffer.from(cursor, 'base64url').toString())?.[1];
  if (position === undefined)
    throw invalidField(['cursor'], 'not a cursor of this list; send the nextCursor of the page before');
  return position;
}
