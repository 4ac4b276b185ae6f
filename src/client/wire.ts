import { isJsonObject, PASSED_BACK, PASSED_THROUGH, type JsonObject } from '../../schemas/json.js';
import { LIMITS } from '../../schemas/limits.js';
import { checkJson } from '../input/check-json.js';
import { exactJson, restoreIntegers } from '../input/long-integers.js';
import { invalidField, Problem } from '../problem.js';

/** A request as JSON, and the way back. What an SDK's messages hold and JSON lacks comes back as it went: bytes, URLs and bigints. */
export class Wire {
  readonly bytes: Buffer;
  /** By the place that each had and the text that stands for it. */
  readonly #originals = new Map<string, Map<string, object>>();
  #hasBigint = false;

  constructor(request: object) {
    if (!isJsonObject(request)) throw invalidField([], 'required; send an object');
    // A tool may have returned NaN. It becomes null, as it does when an SDK sends it.
    checkJson(request, LIMITS.jsonDepth, 'messages');
    const sent = { ...request };
    for (const field of PASSED_THROUGH) sent[field] = this.#plain(sent[field]);
    this.bytes = Buffer.from(exactJson(sent));
    // The service would close the connection in the middle of the upload, which looks like an outage.
    if (this.bytes.length > LIMITS.bodyBytes) {
      throw new Problem('too_large', `The request is larger than ${LIMITS.bodyBytes / 2 ** 20} MiB. Send less.`);
    }
  }

  /** Changes `answer`, which was parsed from `json`. */
  restore(answer: JsonObject, json: Buffer): void {
    if (this.#hasBigint) restoreIntegers(answer, json, PASSED_BACK);
    if (this.#originals.size > 0) this.#putBack(answer.request);
  }

  /** The value itself, unless something in it has to become text. */
  #plain(value: unknown): unknown {
    if (typeof value === 'bigint') this.#hasBigint = true;
    if (typeof value !== 'object' || value === null) return value;
    const holder = value as JsonObject;
    let copy: JsonObject | undefined;
    for (const key of Array.isArray(value) ? value.keys() : Object.keys(value)) {
      const item = holder[key];
      const text = textOf(item);
      if (text !== undefined) this.#remember(placeOf(holder, key), text, item as object);
      const plain = text ?? this.#plain(item);
      if (plain !== item) (copy ??= (Array.isArray(value) ? [...value] : { ...value }) as JsonObject)[key] = plain;
    }
    return copy ?? value;
  }

  #remember(place: string, text: string, original: object): void {
    this.#originals.set(place, (this.#originals.get(place) ?? new Map<string, object>()).set(text, original));
  }

  #putBack(value: unknown): void {
    if (typeof value !== 'object' || value === null) return;
    const holder = value as JsonObject;
    for (const [key, item] of Object.entries(holder)) {
      const original = typeof item === 'string' && this.#originals.get(placeOf(holder, key))?.get(item);
      if (original) holder[key] = original;
      else this.#putBack(item);
    }
  }
}

/** Tells a file's URL from the same words in a text or a tool's result. */
function placeOf({ type }: JsonObject, key: string | number): string {
  return `${typeof type === 'string' ? type : ''} ${key}`;
}

function textOf(value: unknown): string | undefined {
  if (typeof value !== 'object') return undefined;
  if (ArrayBuffer.isView(value))
    return Buffer.from(value.buffer, value.byteOffset, value.byteLength).toString('base64');
  if (value instanceof ArrayBuffer) return Buffer.from(value).toString('base64');
  return value instanceof URL ? value.href : undefined;
}
