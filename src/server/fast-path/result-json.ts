import type { CompileResult } from '../../../schemas/compile-result.js';
import { isJsonObject, type JsonObject } from '../../../schemas/json.js';
import type { Compilation } from '../../compiler/compile.js';
import { toByteString } from '../../compiler/tokens/byte-string.js';
import { escapedBytes, type Chunk } from '../../compiler/tokens/chunk.js';
import type { PlannedCall } from '../../compiler/plan/call.js';
import type { Written } from '../../compiler/write/write.js';
import { exactJson } from '../../input/long-integers.js';
import { isShared, keptWhenShared } from '../../input/shared.js';
import type { KeptJson } from './kept-json.js';

const FIRST_FIELDS = new Set(['prompt', 'tokens', 'revision', 'warnings']);

/** `JSON.stringify` as a byte string. */
export function jsonByteString(value: unknown): string {
  return toByteString(exactJson(value));
}

/** Most of an answer is not serialized: its chunks, its tools and the messages that came before know their JSON. */
export function resultJson(compilation: Compilation, stale: boolean, kept: KeptJson): string[] {
  const { result, draft } = compilation;
  const { tokens, revision, warnings } = result;
  const out = ['{"prompt":"'];
  writeBetween(draft.messages[0].chunks, 0, Infinity, kept, out);
  out.push(
    `","tokens":${tokens},"revision":${revision},"warnings":`,
    warnings.length > 0 ? jsonByteString(warnings) : '[]',
  );
  for (const field in result) {
    if (FIRST_FIELDS.has(field)) continue;
    out.push(`,"${field}":`);
    if (field === 'request') new RequestWriter(compilation, kept, out).write();
    else out.push(jsonByteString(result[field as keyof CompileResult]));
  }
  out.push(stale ? ',"stale":true}' : '}');
  return out;
}

const messageJson = keptWhenShared((message: object) => jsonByteString(message));

class RequestWriter {
  readonly #written: Written;
  /** How many of the prompt's texts have been written, and how many characters that is. */
  #texts = 0;
  #offset = 0;

  constructor(
    private readonly compilation: Compilation,
    private readonly kept: KeptJson,
    private readonly out: string[],
  ) {
    this.#written = compilation.written as Written;
  }

  write(): void {
    const { formatName, format, parameters } = this.compilation.call as PlannedCall;
    const { toolField } = format.body;
    const tools = parameters?.providerOptions?.[toolField] === undefined && parameters?.tools;
    this.#object(this.#written.request, (value, field) => {
      if (field !== toolField || !tools) return this.#value(value);
      const write = (): string => jsonByteString(value);
      this.out.push(this.kept.of(tools, formatName, write) ?? write());
    });
  }

  /** Goes into objects only until it has met all of the prompt. */
  readonly #value = (value: unknown): void => {
    const { out } = this;
    const next = this.#written.promptTexts[this.#texts]?.text;
    if (next !== undefined && value === next) this.#promptText(next);
    else if (Array.isArray(value)) this.#list(value);
    else if (isJsonObject(value) && isShared(value)) out.push(messageJson(value));
    else if (isJsonObject(value) && next !== undefined) this.#object(value, this.#value);
    else out.push(jsonByteString(value));
  };

  #list(items: readonly unknown[]): void {
    this.out.push('[');
    items.forEach((item, index) => {
      if (index > 0) this.out.push(',');
      this.#value(item);
    });
    this.out.push(']');
  }

  #object(object: JsonObject, writeField: (value: unknown, field: string) => void): void {
    let separator = '';
    this.out.push('{');
    for (const field of Object.keys(object)) {
      if (object[field] === undefined) continue;
      this.out.push(`${separator}${jsonByteString(field)}:`);
      writeField(object[field], field);
      separator = ',';
    }
    this.out.push('}');
  }

  #promptText({ length }: string): void {
    const from = this.#offset;
    this.#offset += length;
    this.#texts++;
    this.out.push('"');
    writeBetween(this.compilation.draft.messages[0].chunks, from, this.#offset, this.kept, this.out);
    this.out.push('"');
  }
}

/** Writes the JSON of the chunks' text between two offsets. */
function writeBetween(chunks: readonly Chunk[], from: number, to: number, kept: KeptJson, out: string[]): void {
  let end = 0;
  for (const chunk of chunks) {
    const { text, parts } = chunk;
    const start = end;
    end += text.length;
    if (end <= from || to <= start) continue;
    const isWhole = from <= start && end <= to;
    // One long string is quicker to send than its parts, but there may not be room for one for each app.
    const joined = isWhole && parts && kept.of(chunk, 'text', () => chunk.json);
    if (joined) out.push(joined);
    else if (parts) writeBetween(parts, from - start, to - start, kept, out);
    else out.push(isWhole ? chunk.json : jsonBetween(chunk, from - start, to - start));
  }
}

/** Prompts are split near the end of a chunk, so it is the text after an offset that is cheap to measure. */
function jsonBetween({ text, json }: Chunk, from: number, to: number): string {
  const bytesBefore = (offset: number): number =>
    offset <= 0 ? 0 : json.length - escapedBytes(text.slice(offset)).length;
  return json.slice(bytesBefore(from), bytesBefore(to));
}
