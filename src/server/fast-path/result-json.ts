import type { CompileResult } from '../../../schemas/compile-result.js';
import type { Compilation } from '../../compiler/compile.js';
import { toByteString } from '../../compiler/tokens/byte-string.js';
import { jsonOf, type Chunk } from '../../compiler/tokens/chunk.js';
import type { Written } from '../../compiler/write/write.js';
import { exactJson } from '../../input/long-integers.js';

const FIRST_FIELDS = new Set(['prompt', 'tokens', 'revision', 'warnings']);

/** A string whose JSON form, without the quotes, is known. */
interface KnownText {
  readonly text: string;
  readonly json: string;
}

/** `JSON.stringify` as a byte string. */
export function jsonByteString(value: unknown): string {
  return toByteString(exactJson(value));
}

/** The prompt is not serialized: its chunks already know their JSON form. */
export function resultJson({ result, draft, written }: Compilation, stale: boolean): string {
  const { tokens, revision, warnings } = result;
  const { chunks } = draft.messages[0];
  let body = '{"prompt":"';
  for (const chunk of chunks) body += chunk.json;
  body += `","tokens":${tokens},"revision":${revision},"warnings":${warnings.length > 0 ? jsonByteString(warnings) : '[]'}`;
  for (const field in result) {
    if (field === 'request') body += `,"request":${requestJson(written as Written, chunks)}`;
    else if (!FIRST_FIELDS.has(field)) body += `,"${field}":${jsonByteString(result[field as keyof CompileResult])}`;
  }
  return body + (stale ? ',"stale":true}' : '}');
}

/** The request holds the prompt again, so those bytes come from its chunks too. */
function requestJson({ request, promptTexts }: Written, chunks: readonly Chunk[]): string {
  let start = 0;
  return jsonAround(
    request,
    promptTexts.map(({ text }) => ({ text, json: sliceJson(chunks, start, (start += text.length)) })),
  );
}

/** Walks the value until it has met each of `pending` in turn. The rest, which is the history, is serialized in one go. */
function jsonAround(value: unknown, pending: KnownText[]): string {
  if (pending.length > 0 && value === pending[0]?.text) return `"${pending.shift()?.json}"`;
  if (pending.length === 0 || typeof value !== 'object' || value === null) return jsonByteString(value);
  let json = '';
  if (!Array.isArray(value)) {
    for (const [key, item] of Object.entries(value)) {
      if (item !== undefined) json += `${json && ','}${jsonByteString(key)}:${jsonAround(item, pending)}`;
    }
    return `{${json}}`;
  }
  let done = 0;
  while (done < value.length && pending.length > 0) json += `${json && ','}${jsonAround(value[done++], pending)}`;
  if (done === value.length) return `[${json}]`;
  return `[${json},${jsonByteString(value.slice(done)).slice(1)}`;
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
