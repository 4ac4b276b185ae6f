import { constants } from 'node:buffer';
import { existsSync, statSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { parse as parseJson } from 'lossless-json';
import { isScalar, parseAllDocuments, type Document, type YAMLError } from 'yaml';
import { isJsonObject, type JsonObject } from '../../schemas/json.js';
import { positionsIn, type Position } from '../../src/compiler/template/position.js';
import { messageOf, type FieldPath } from '../../src/problem.js';
import { fileFailure, type Failure, type Place } from '../failure.js';
import { toJson } from '../output/terminal.js';
import { isJsonName } from './file-names.js';
import { parseLargeJson } from './large-json.js';
import { offsetOf } from './source-map.js';
import { readTextFile, type TextFile } from './text-file.js';
import { checkYaml, UNQUOTED_BRACES } from './yaml-traps.js';

const YAML_OPTIONS = {
  schema: 'core',
  merge: true,
  stringKeys: true,
  resolveKnownTags: false,
  prettyErrors: false,
  // `checkYaml` does this in linear time, and names the key.
  uniqueKeys: false,
} as const;

export interface DataFile {
  readonly name: string;
  readonly value: JsonObject;
  /** Of the field, or as near as the file has it; with a position, of that character of the field's text. */
  readonly placeOf: (field: FieldPath, position?: Partial<Position>) => Place;
}

/** `root` says where the file's value stands in a request. */
export async function readDataFile(path: string, root: FieldPath = []): Promise<DataFile> {
  if (existsSync(path) && statSync(path).size > constants.MAX_STRING_LENGTH) return readLargeExport(path);
  return parseData(await readTextFile(path), isJsonName(path), root);
}

/** Nobody edits a file of half a gigabyte, so it can do without positions. */
async function readLargeExport(name: string): Promise<DataFile> {
  try {
    return { name, value: parseLargeJson(await readFile(name)) as JsonObject, placeOf: () => ({ file: name }) };
  } catch (error) {
    throw fileFailure(
      { file: name },
      `A file of this size must be an export in JSON, of up to 2 GiB (${messageOf(error)}).`,
    );
  }
}

/** An option's value: a JSON object, or the name of a file. */
export async function readDataOption(option: string, given: string, root: FieldPath = []): Promise<DataFile> {
  if (/^\s*[{[]/.test(given)) return parseData({ name: option, text: given }, true, root);
  if (given === '-' || existsSync(given)) return readDataFile(given, root);
  throw fileFailure(
    { file: given },
    `There is no such file. ${option} takes a file, or JSON such as '{"name":"value"}'.`,
  );
}

export function parseData(file: TextFile, isJson: boolean, root: FieldPath = []): DataFile {
  const value = asProgramsWriteIt(file.text);
  if (!value) return parseWithPositions(file, isJson, root);
  let parsed: DataFile | undefined;
  const placeOf: DataFile['placeOf'] = (...spot) => (parsed ??= parseWithPositions(file, true, root)).placeOf(...spot);
  return { name: file.name, value, placeOf };
}

/** JSON that is written back the same has no repeated key or rounded number. So a large export skips the slow parser. */
function asProgramsWriteIt(text: string): JsonObject | undefined {
  try {
    const value = JSON.parse(text) as unknown;
    return isJsonObject(value) && (toJson(value) === text || JSON.stringify(value) === text) ? value : undefined;
  } catch {
    return undefined;
  }
}

/** JSON is YAML too, so one parser gives the positions in both. */
function parseWithPositions({ name, text: saved }: TextFile, isJson: boolean, root: FieldPath): DataFile {
  const text = saved.replace(/\r\n?/g, '\n');
  const positionAt = positionsIn(text);
  const placeAt = (offset: number): Place => ({ file: name, ...positionAt(offset) });
  const fault = (offset: number, message: string): Failure => fileFailure(placeAt(offset), message);

  if (isJson && text.trim() !== '') checkIsJson(text, fault);
  const documents = parseAllDocuments(text, YAML_OPTIONS);
  const [error] = documents.flatMap(({ errors, warnings }) => [...errors, ...warnings]);
  if (error) throw fault(error.pos[0], describeError(error, text));

  const [document, second] = documents.filter((each) => !isEmpty(each));
  if (!document) throw fileFailure({ file: name }, 'This is empty. Write {} if that is meant.');
  if (second) throw fault(second.range[0], 'A second YAML document starts here. Join the two, or use two files.');
  const targets = checkYaml(document, { root, isJson, fault });
  const value = document.toJS({ maxAliasCount: -1 }) as unknown;
  if (!isJsonObject(value)) {
    throw fault(document.contents?.range[0] ?? 0, 'The top level must be an object of names and values.');
  }
  return { name, value, placeOf: (field, position) => placeAt(offsetOf({ document, targets, text }, field, position)) };
}

/** Read as YAML, a comment or a missing quote could become a part of a name. */
function checkIsJson(text: string, fault: (offset: number, message: string) => Failure): void {
  try {
    // Unlike those of `JSON.parse`, its errors always have a position.
    parseJson(text, null, { onDuplicateKey: () => {} });
  } catch (error) {
    const [cause, position = 0] = messageOf(error).split(/ at position (\d+)$/);
    throw fault(Number(position), `Not valid JSON: ${cause}.`);
  }
}

function isEmpty({ contents }: Document): boolean {
  return contents === null || (isScalar(contents) && contents.source === '');
}

function describeError({ code, message, pos: [offset] }: YAMLError, text: string): string {
  const line = text.slice(text.lastIndexOf('\n', offset) + 1).split('\n', 1)[0] ?? '';
  if (/(^\s*|[:-] +)\{\{/.test(line)) return UNQUOTED_BRACES;
  if (/^\s*\xa0|[:-]\xa0/.test(line)) return 'This line has a no-break space where YAML needs a plain one. Replace it.';
  if (code === 'NON_STRING_KEY') return 'A key must be text. Put quotes around text that starts with "{" or "[".';
  const mayBeText = code === 'BLOCK_AS_IMPLICIT_KEY' || code === 'TAG_RESOLVE_FAILED' || code === 'BAD_SCALAR_START';
  return `Not valid YAML: ${message}.${mayBeText ? ' Check the indentation; if this is text, put it in quotes.' : ''}`;
}
