import { randomUUID } from 'node:crypto';
import type { CompileResult } from '../../../schemas/compile-result.js';
import { exactJson } from '../../input/long-integers.js';
import type { Compilation } from '../../compiler/compile.js';
import type { Shaped } from '../../compiler/formats/history.js';
import { jsonOf, toByteString, type Chunk } from '../../compiler/tokens/chunk.js';

const FIRST_FIELDS = new Set(['prompt', 'tokens', 'revision', 'warnings']);
/** No caller can know it, so it is only where it was put. */
const STAND_IN = randomUUID();

/** `JSON.stringify` as a byte string. */
export function jsonBytes(value: unknown): string {
  try {
    return toByteString(JSON.stringify(value));
  } catch (error) {
    if (!(error instanceof TypeError)) throw error;
    // The caller's messages hold an integer past 2^53, which goes back digit for digit.
    return toByteString(exactJson(value));
  }
}

/** The prompt is not serialized: its chunks already know their JSON form. */
export function resultJson({ result, draft, shaped }: Compilation, stale: boolean): string {
  const { tokens, revision, warnings } = result;
  let body = '{"prompt":"';
  for (const chunk of draft.chunks) body += chunk.json;
  body += `","tokens":${tokens},"revision":${revision},"warnings":${warnings.length > 0 ? jsonBytes(warnings) : '[]'}`;
  for (const field in result) {
    if (field === 'request') body += `,"request":${requestJson(shaped as Shaped, draft.chunks)}`;
    else if (!FIRST_FIELDS.has(field)) body += `,"${field}":${jsonBytes(result[field as keyof CompileResult])}`;
  }
  return body + (stale ? ',"stale":true}' : '}');
}

/** The system parts are the prompt again, so their bytes come from its chunks too. */
function requestJson({ system, around }: Shaped, chunks: readonly Chunk[]): string {
  const frame = jsonBytes(around(system.map(({ cached }) => ({ text: STAND_IN, cached }))));
  let [json, framed, start] = ['', 0, 0];
  for (const { text } of system) {
    const at = frame.indexOf(STAND_IN, framed);
    json += frame.slice(framed, at) + sliceJson(chunks, start, (start += text.length));
    framed = at + STAND_IN.length;
  }
  return json + frame.slice(framed);
}

/** The JSON form of the text between two offsets. */
function sliceJson(chunks: readonly Chunk[], from: number, to: number): string {
  let [json, start] = ['', 0];
  for (const chunk of chunks) {
    const { text } = chunk;
    // Prompts are split near the end of a chunk, so it is the rest that is cheap to measure.
    const bytesBefore = (offset: number): number =>
      offset <= start
        ? 0
        : chunk.json.length - (offset >= start + text.length ? 0 : jsonOf(text.slice(offset - start)).length);
    json += chunk.json.slice(bytesBefore(from), bytesBefore(to));
    start += text.length;
  }
  return json;
}
