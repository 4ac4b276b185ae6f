import type { ValidateFunction } from 'ajv';
import type { Tag } from '../../schemas/documents.js';
import { tagId } from '../../schemas/features.js';
import type { JsonObject } from '../../schemas/json.js';
import { COST, spend } from '../capacity/effort.js';
import { exactJson } from '../input/long-integers.js';
import { memoize } from '../memoize.js';
import { invalidField, messageOf, Problem, within, type FieldPath } from '../problem.js';
import { quote } from '../quote.js';
import { ajv } from './libraries.js';
import { linearPattern } from './pattern.js';
import { keysOf } from './pointer.js';
import { subschemas } from './subschemas.js';
import { compileValidator, EndlessReferences, type Validator } from './validator.js';

const META_SCHEMA = 'https://json-schema.org/draft/2020-12/schema';
const LOCAL_ONLY = 'Nothing is fetched: put what it refers to under $defs, and write "#/$defs/name".';
const SURELY_SMALL = 4096;

let metaValidator: ValidateFunction | undefined;

/** Refuses a schema that verify could not use, with the path inside it where that is known. */
export function checkContentSchema(schema: JsonObject | boolean): void {
  const json = JSON.stringify(schema);
  spend(json.length * COST.step);
  checkAgainstMetaSchema(schema);
  const all = [...subschemas(schema)];
  const hasIds = all.some(([inner]) => '$id' in inner);
  for (const [inner, path] of all) {
    if ('$async' in inner) throw invalidField([...path, '$async'], 'is not JSON Schema. Remove it.');
    if (typeof inner.pattern === 'string') checkPattern(inner.pattern, [...path, 'pattern']);
    for (const key of Object.keys(inner.patternProperties ?? {}))
      checkPattern(key, [...path, 'patternProperties', key]);
    if (typeof inner.$ref === 'string' && !hasIds && /^[^#]/.test(inner.$ref)) {
      throw invalidField([...path, '$ref'], `${quote(inner.$ref)} is not in this schema. ${LOCAL_ONLY}`);
    }
  }
  // Compiling takes a millisecond, and after those checks only references, ids or sheer size can fail it.
  if (json.length < SURELY_SMALL && !/"\$(?!schema"|comment")/.test(json)) return;
  try {
    compileValidator(schema);
  } catch (error) {
    const holder = error instanceof ajv().MissingRefError && all.find(([inner]) => inner.$ref === error.missingRef);
    throw invalidField(holder ? [...holder[1], '$ref'] : [], whyUnusable(error));
  }
}

export const validatorOf = memoize((tag: Tag) =>
  limited(compileValidator(tag.contentSchema ?? true), `The contentSchema of the tag "${tagId(tag)}"`),
);

/** A provider reads an output schema, so nothing has checked it before. */
export const outputValidatorOf = memoize((given: JsonObject) => {
  // A request's may hold a bigint, as the bound of a 64-bit id.
  const schema = JSON.parse(exactJson(given)) as JsonObject;
  within(['outputSchema'], () => checkContentSchema(schema));
  return limited(compileValidator(schema), 'The outputSchema');
});

function limited(validate: Validator, owner: string): Validator {
  return (value, json) => {
    try {
      return validate(value, json);
    } catch (error) {
      if (!(error instanceof EndlessReferences || error instanceof RangeError)) throw error;
      throw new Problem(
        'limit_exceeded',
        `${owner} follows too many references on this content. ` +
          'Start each alternative of anyOf or oneOf with a property that tells it from the others.',
      );
    }
  };
}

/** Whatever its `$schema` says, a schema is read as 2020-12. What older drafts wrote differently fails here. */
function checkAgainstMetaSchema(schema: JsonObject | boolean): void {
  metaValidator ??= new (ajv().Ajv2020)({ validateSchema: false, validateFormats: false }).getSchema(META_SCHEMA);
  const [error] = metaValidator?.(schema) ? [] : (metaValidator?.errors ?? []);
  if (!error) return;
  const allowed = error.params.allowedValues as string[] | undefined;
  const rule = allowed ? `must be one of ${allowed.join(', ')}` : error.message?.replace(',', ' or ');
  throw invalidField(keysOf(error.instancePath), `${rule} in JSON Schema 2020-12`);
}

function checkPattern(source: string, field: FieldPath): void {
  try {
    linearPattern(source);
  } catch (error) {
    throw invalidField(field, `this pattern cannot be used: ${messageOf(error)}`);
  }
}

function whyUnusable(error: unknown): string {
  if (error instanceof ajv().MissingRefError) return `${quote(error.missingRef)} is not in this schema. ${LOCAL_ONLY}`;
  const loop = 'a $ref leads back to itself without going into a property or an item';
  if (error instanceof EndlessReferences) return `${loop}, so checking would never end. Remove it.`;
  if (error instanceof RangeError) return `the schema is too large, or ${loop}. Simplify it.`;
  return `the schema cannot be used: ${quote(messageOf(error))}`;
}
