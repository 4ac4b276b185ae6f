import type { Media } from '../formats/message.js';
import type { Framing } from './framing.js';
import { imageTokens } from './image.js';

const BYTES_PER_PAGE = 50_000;
const BYTES_PER_TEXT_TOKEN = 3;
/** For a file that is given by its address. */
const ASSUMED_PAGES = 5;
const ASSUMED_SECONDS = 60;
const FEWEST_SECONDS = 5;

/** The bit rates are low ones, 64 and 1,000 kbit/s, so that a recording is rarely longer than it is taken to be. */
const RECORDINGS = {
  audio: { bytesPerSecond: 8000, tokensPerSecond: 32 },
  video: { bytesPerSecond: 125_000, tokensPerSecond: 300 },
} as const;

const ADDRESS = /^(?!data:)[a-z][a-z\d+.-]{0,30}:/i;

/** Undefined where the request does not hold the bytes. */
function byteLengthOf(data: unknown): number | undefined {
  if (ArrayBuffer.isView(data) || data instanceof ArrayBuffer) return data.byteLength;
  const text = data instanceof URL ? data.href : data;
  return typeof text === 'string' && !ADDRESS.test(text) ? (text.length * 3) / 4 : undefined;
}

/** Apart from an image, a file counts by its length in bytes. */
export function mediaTokens({ kind, data, detail, isText }: Omit<Media, 'type' | 'raw'>, framing: Framing): number {
  if (kind === 'image') return imageTokens(data, detail, framing);
  const bytes = byteLengthOf(data);
  if (kind === 'document') {
    if (bytes === undefined) return ASSUMED_PAGES * framing.page;
    return isText ? bytes / BYTES_PER_TEXT_TOKEN : Math.max(1, Math.ceil(bytes / BYTES_PER_PAGE)) * framing.page;
  }
  const { bytesPerSecond, tokensPerSecond } = RECORDINGS[kind];
  return tokensPerSecond * (bytes === undefined ? ASSUMED_SECONDS : Math.max(FEWEST_SECONDS, bytes / bytesPerSecond));
}

/** The provider decrypts it, and the model reads what it holds. */
export function sealedTokens(sealed: unknown, { sealed: [overhead, bytesPerToken] }: Framing): number {
  return Math.max(0, (byteLengthOf(sealed) ?? 0) - overhead) / bytesPerToken;
}
