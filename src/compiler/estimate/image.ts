import { imageMeta } from 'image-meta';
import { COST, spend } from '../../capacity/effort.js';
import type { Framing } from './framing.js';

/** How the base64 of the formats that providers take starts: PNG, JPEG, GIF and WebP. */
export const IMAGE_START = /^(?:iVBORw0K|\/9j\/|R0lGOD|UklGR)/;
const DATA_URL = /^data:[^,]{0,100},/;
/** A JPEG's size can follow its camera data and a thumbnail. The others have theirs in the first bytes. */
const [JPEG_HEAD_BYTES, HEAD_BYTES] = [192 * 1024, 96];
const ASSUMED_SIZE = { width: 2048, height: 2048 };

/** Providers scale an image down to a limit, so it counts the smaller of its own cells and that limit. */
export function imageTokens(data: unknown, detail: unknown, { image, imageByDetail, imageCells }: Framing): number {
  const most =
    typeof detail === 'string' && Object.hasOwn(imageByDetail, detail) ? (imageByDetail[detail] as number) : image;
  if (!imageCells) return most;
  const { width, height } = sizeOf(data) ?? ASSUMED_SIZE;
  const [side, perCell, base] = imageCells;
  return Math.min(most, base + perCell * Math.ceil(width / side) * Math.ceil(height / side));
}

function sizeOf(data: unknown): typeof ASSUMED_SIZE | undefined {
  const start = headOf(data, HEAD_BYTES);
  const [signature] = IMAGE_START.exec(start.toString('base64')) ?? [];
  if (signature === undefined) return undefined;
  const head = signature === '/9j/' ? headOf(data, JPEG_HEAD_BYTES) : start;
  spend(head.length * COST.readCharacter + COST.fault);
  try {
    const { width, height } = imageMeta(head);
    return width && height ? { width, height } : undefined;
  } catch {
    // The provider is the one to judge a damaged file.
    return undefined;
  }
}

function headOf(data: unknown, bytes: number): Buffer {
  if (data instanceof Uint8Array) return Buffer.from(data.buffer, data.byteOffset, Math.min(data.length, bytes));
  if (typeof data !== 'string') return Buffer.alloc(0);
  const from = DATA_URL.exec(data)?.[0].length ?? 0;
  return Buffer.from(data.slice(from, from + (bytes / 3) * 4), 'base64');
}
