import type { z } from 'zod';
import { VerifyRequest } from '../../schemas/checks.js';
import { CompileRequest, labelOf } from '../../schemas/compile-request.js';
import { isJsonObject, type JsonObject } from '../../schemas/json.js';
import { checkJson } from '../../src/input/check-json.js';
import { validate } from '../../src/input/validate.js';
import type { FieldPath } from '../../src/problem.js';
import { locating, usageFailure, type Place } from '../failure.js';
import { FIELD_OPTIONS, type RequestOptions } from '../options.js';
import type { ConfigFile } from './config-file.js';
import type { DataFile } from './data-file.js';
import { fieldOf, storedField, type Spot } from './stored-field.js';
import { readTextFile } from './text-file.js';

export interface GivenRequest<Request = CompileRequest> {
  readonly request: Request;
  /** What to call the prompt where a finding has no place. */
  readonly name: string;
  /** Where a fault or a finding is in the user's files, if it is in one. */
  readonly placeOf: (spot: Spot, config?: ConfigFile) => Place | undefined;
}

/** Puts a compile request together from a prompt file, `--request`, `--state` and the other options. */
export async function readRequest(path: string | undefined, options: RequestOptions): Promise<GivenRequest> {
  if (path !== undefined && options.name !== undefined) throw usageFailure('Give a file or --name, not both.');
  if ((path ?? options.name ?? options.request) === undefined) {
    throw usageFailure('Give a prompt: a file, - for standard input, --name for a stored one, or --request.');
  }
  return assemble(CompileRequest, path, options);
}

/** The same, with a reply. The prompt may be left out. */
export function readVerifyRequest(reply: string, options: RequestOptions): Promise<GivenRequest<VerifyRequest>> {
  return assemble(VerifyRequest, undefined, options, { reply });
}

async function assemble<Request extends CompileRequest>(
  schema: z.ZodType<Request>,
  path: string | undefined,
  options: RequestOptions,
  more: JsonObject = {},
): Promise<GivenRequest<Request>> {
  const prompt = path === undefined ? undefined : await readTextFile(path);
  const whole = await readOption('--request', options.request, []);
  const state = await readOption('--state', options.state, ['state']);

  const given: JsonObject = withoutUndefined({
    ...(prompt ? { prompt: prompt.text, promptRef: null } : {}),
    ...promptRefOf(options, prompt ? undefined : whole?.value),
    state: state?.value,
    chatAppId: options.app,
    ...more,
    ...Object.fromEntries(FIELD_OPTIONS.map((field) => [field, options[field]])),
  });
  const fields = { ...whole?.value, ...given };

  const placeInRequest = (field: FieldPath | undefined, { line, column }: Spot): Place | undefined => {
    const [top, ...rest] = field ?? [];
    if (top === 'prompt' && prompt) return { file: prompt.name, line, column };
    if (top === 'state' && state) return state.placeOf(rest, { line, column });
    const isInWhole = field && top !== undefined && !(top in given) && whole?.value[top] != null;
    return isInWhole ? whole?.placeOf(field, { line, column }) : undefined;
  };
  const request = await locating(
    ({ extras }) => placeInRequest(extras.field, extras),
    () => {
      checkJson(fields);
      return validate(schema, fields);
    },
  );

  const { promptRef } = request;
  const placeOf: GivenRequest['placeOf'] = (spot, config) => {
    const place = placeInRequest(fieldOf(request, spot), spot);
    // The file's lists hold the newest versions only.
    if (place || !config || (labelOf(request) ?? promptRef?.version) !== undefined) return place;
    const field = storedField(config.bundle, promptRef?.name, spot);
    return field && config.placeOf(field, spot);
  };
  return { request, placeOf, name: prompt?.name ?? promptRef?.name ?? whole?.name ?? '' };
}

/** The YAML parser is loaded only if there is something for it to read. */
async function readOption(option: string, given: string | undefined, root: FieldPath): Promise<DataFile | undefined> {
  return given === undefined ? undefined : (await import('./data-file.js')).readDataOption(option, given, root);
}

function promptRefOf({ name, label, version }: RequestOptions, whole: JsonObject | undefined): JsonObject {
  const stored = name ?? (isJsonObject(whole?.promptRef) ? whole.promptRef.name : undefined);
  if (stored === undefined && version !== undefined)
    throw usageFailure('--version chooses a stored prompt. Add --name.');
  if (stored === undefined || (name ?? label ?? version) === undefined) return {};
  return { prompt: null, promptRef: withoutUndefined({ name: stored, version }) };
}

function withoutUndefined(fields: JsonObject): JsonObject {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined));
}
