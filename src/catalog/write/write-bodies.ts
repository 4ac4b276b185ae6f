import type { z } from 'zod';
import { Bundle } from '../../../schemas/bundle.js';
import { AppBody, PromptBody, SiteBody, TagBody, VersionChoice } from '../../../schemas/documents.js';
import { NodePatch } from '../../../schemas/dynamic.js';
import { isJsonObject, type JsonObject } from '../../../schemas/json.js';
import { KeyRequest } from '../../../schemas/keys.js';
import { LIMITS } from '../../../schemas/limits.js';
import { LabelMove, Release } from '../../../schemas/releases.js';
import { TestRequest } from '../../../schemas/tests.js';
import { checkRoom, heapBytes } from '../../capacity/memory.js';
import { mapInSlices } from '../../capacity/slices.js';
import { readJson } from '../../input/read-json.js';
import { textTooLarge } from '../../input/validate.js';
import { within, type FieldPath } from '../../problem.js';
import { withoutMeta } from '../read/kinds.js';

/** A schema cannot be sent to a worker, so both know each by its name here. */
const SCHEMAS = {
  Bundle,
  SiteBody,
  TagBody,
  AppBody,
  PromptBody,
  VersionChoice,
  LabelMove,
  NodePatch,
  KeyRequest,
  Release,
  TestRequest,
};
export type BodyName = keyof typeof SCHEMAS;

/** A document, with the fields that a history entry has around it. */
const LONGEST_ITEM = LIMITS.textLength + 4096;
const PIECE_LENGTH = 64 * 1024;

export function bodyNameOf(schema: z.ZodType): BodyName {
  const name = (Object.keys(SCHEMAS) as BodyName[]).find((each) => SCHEMAS[each] === schema);
  if (!name) throw new Error('A write has a body whose schema is not listed.');
  return name;
}

export function readWriteBody(name: BodyName, bytes: Buffer): JsonObject {
  return readJson(bytes, SCHEMAS[name], { maxDepth: name === 'Bundle' ? LIMITS.bundleDepth : undefined });
}

/** A checked body as JSON objects that add up to it, none of which takes long to parse. */
export interface PackedBody {
  readonly pieces: readonly string[];
  readonly heapBytes: number;
}

export function pack(name: BodyName, body: JsonObject): PackedBody {
  const bytes = heapBytes(body);
  checkRoom(bytes);
  return { pieces: name === 'Bundle' || name === 'Release' ? piecesOf(body) : [jsonOf(body, [])], heapBytes: bytes };
}

export async function unpack({ pieces }: PackedBody): Promise<JsonObject> {
  const body: JsonObject = {};
  for (const piece of await mapInSlices(pieces, (json) => JSON.parse(json) as JsonObject)) {
    for (const [field, value] of Object.entries(piece)) {
      const earlier = body[field];
      if (Array.isArray(earlier)) earlier.push(...(value as unknown[]));
      else body[field] = value;
    }
  }
  return body;
}

function piecesOf(body: JsonObject): string[] {
  return Object.entries(body).flatMap(([field, value]) =>
    (Array.isArray(value) ? listPieces(field, value) : [jsonOf(value, [field])]).map((json) => `{"${field}":${json}}`),
  );
}

function listPieces(field: string, documents: readonly unknown[]): string[] {
  const pieces = [''];
  documents.forEach((document, index) => {
    if ((pieces.at(-1) as string).length > PIECE_LENGTH) pieces.push('');
    pieces[pieces.length - 1] += `,${jsonOf(document, [field, index])}`;
  });
  return pieces.map((items) => `[${items.slice(1)}]`);
}

/** What could never be stored is refused here, so that the main thread need not parse it to find that out. */
function jsonOf(value: unknown, field: FieldPath): string {
  const json = JSON.stringify(isJsonObject(value) ? withoutMeta(value) : value);
  return within(field, () => {
    if (json.length > LONGEST_ITEM) throw textTooLarge('The document');
    return json;
  });
}
