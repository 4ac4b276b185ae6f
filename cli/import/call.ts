import { isDeepStrictEqual } from 'node:util';
import { deepmerge } from 'deepmerge-ts';
import type { Settings } from '../../schemas/call.js';
import type { Format } from '../../schemas/formats.js';
import type { JsonObject } from '../../schemas/json.js';
import { identify, isBedrockId } from '../../src/compiler/models/identify.js';
import type { Place } from '../failure.js';
import type { Report } from './report.js';

const FORMAT_BY_MAKER = { openai: 'openai', anthropic: 'anthropic', google: 'gemini', bedrock: 'bedrock' } as const;

const SETTINGS: readonly [RegExp, keyof Settings][] = [
  [/^temperature$/i, 'temperature'],
  [/^top_?p$/i, 'topP'],
  [/^max_?(?:completion|output)?_?tokens$/i, 'maxOutputTokens'],
  [/^stop(?:_?sequences)?$/i, 'stop'],
];

/** Each provider and each language's SDK has a spelling of its own. */
export function settingOf(key: string): keyof Settings | undefined {
  return SETTINGS.find(([pattern]) => pattern.test(key))?.[1];
}

/** The format of the API that knows a model by this id. One with a slash is a gateway's, which says nothing. */
export function formatOf(model: string): Format | undefined {
  const id = model.toLowerCase();
  if (isBedrockId(id)) return 'bedrock';
  const maker = id.includes('/') ? undefined : identify(id)?.maker;
  return maker && FORMAT_BY_MAKER[maker];
}

/** The fields of the call beside its messages, each with the place that it came from. They are checked later. */
export class Call {
  fields: JsonObject = {};
  readonly places = new Map<string, Place>();

  constructor(private readonly report: Report) {}

  get format(): Format | undefined {
    return this.fields.format as Format | undefined;
  }

  set(field: 'model' | 'format' | 'tools' | 'outputSchema', value: unknown, place: Place): void {
    if (value !== undefined) this.fields[field] = value;
    this.places.set(field, place);
  }

  setting(name: keyof Settings, given: unknown, place: Place): void {
    const value = name === 'stop' ? [given].flat() : given;
    const settings = (this.fields.settings ??= {}) as JsonObject;
    if (name in settings && !isDeepStrictEqual(settings[name], value)) {
      this.report.refuse(place, `An earlier key sets ${name} to another value. Keep one.`);
    }
    settings[name] = value;
    this.places.set(`settings.${name}`, place);
  }

  options(format: Format, options: JsonObject, place: Place): void {
    this.fields = deepmerge(this.fields, { providerOptions: { [format]: options } });
    for (const key of Object.keys(options)) this.places.set(`providerOptions.${format}.${key}`, place);
  }

  /** Asks for JSON without a schema. Returns whether the format has a way to. */
  jsonMode(place: Place): boolean {
    const { format } = this;
    if (!format || format === 'openai') this.options('openai', { response_format: { type: 'json_object' } }, place);
    if (!format || format === 'gemini') {
      this.options('gemini', { generationConfig: { responseMimeType: 'application/json' } }, place);
    }
    return !format || format === 'openai' || format === 'gemini';
  }
}
