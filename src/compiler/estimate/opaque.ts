import { COST, spend } from '../../capacity/effort.js';
import { kindOfMediaType } from '../formats/content.js';
import type { Media } from '../formats/message.js';
import type { Framing } from './framing.js';
import { IMAGE_START } from './image.js';
import { mediaTokens, sealedTokens } from './media.js';
import type { Counter } from './texts.js';

const DATA_URL = /^data:([\w.+-]{1,40}\/)/;
/** Its start is enough to tell it from words. */
const BASE64 = /^[\w+/-]{200}/;
/** How the base64 of a file starts. Base64 that starts otherwise is taken to be encrypted text. */
const SIGNATURES: readonly (readonly [RegExp, Media['kind']])[] = [
  [IMAGE_START, 'image'],
  [/^JVBERi/, 'document'],
];

/** A value whose shape is unknown: its files and encrypted content count by their size, and the rest as text. */
export function opaqueTokens(value: unknown, framing: Framing, counter: Counter): number {
  const words: string[] = [];
  let tokens = 0;
  const visit = (item: unknown): void => {
    spend(COST.step);
    const blob = blobTokens(item, framing);
    if (blob !== undefined) tokens += blob;
    else if (typeof item === 'string') words.push(item);
    else if (typeof item === 'number' || typeof item === 'bigint' || typeof item === 'boolean') words.push(`${item}`);
    else if (Array.isArray(item)) item.forEach(visit);
    else if (typeof item === 'object' && item !== null) {
      for (const [key, field] of Object.entries(item)) {
        words.push(key);
        visit(field);
      }
    }
  };
  visit(value);
  return tokens + counter.value(words.join(' '));
}

function blobTokens(data: unknown, framing: Framing): number | undefined {
  if (ArrayBuffer.isView(data) || data instanceof ArrayBuffer) return mediaTokens({ kind: 'document', data }, framing);
  if (typeof data !== 'string') return undefined;
  const mediaType = DATA_URL.exec(data)?.[1];
  if (mediaType) return mediaTokens({ kind: kindOfMediaType(mediaType), data, isText: mediaType === 'text/' }, framing);
  if (!BASE64.test(data)) return undefined;
  const kind = SIGNATURES.find(([start]) => start.test(data))?.[1];
  return kind ? mediaTokens({ kind, data }, framing) : sealedTokens(data, framing);
}
