import type { Dropped } from '../../../schemas/compile-result.js';

/**
 * Names a piece that a budget may drop: its kind, and its index among the plan's tags, applied phases or attached
 * instructions. Its name would not do, since two phases or instructions may share one.
 */
export type PieceId = `${Dropped['kind']}:${number}`;
export type PieceIds = ReadonlySet<PieceId>;

export function pieceId(kind: Dropped['kind'], index: number): PieceId {
  return `${kind}:${index}`;
}

/** `items` must be all of the plan's pieces of that kind, in order. */
export function without<Item>(dropped: PieceIds, kind: Dropped['kind'], items: readonly Item[]): readonly Item[] {
  return dropped.size === 0 ? items : items.filter((_item, index) => !dropped.has(pieceId(kind, index)));
}
