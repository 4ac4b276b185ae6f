import type { ErrorObject, Options } from 'ajv';
import type { JsonObject } from '../../schemas/json.js';
import { COST, spend } from '../capacity/effort.js';
import { EQUALITY_KEYWORDS } from './equality-keywords.js';
import { ajv } from './libraries.js';
import { MULTIPLE_OF, writtenNumbers } from './multiple-of.js';
import { linearPattern } from './pattern.js';
import { References } from './references.js';
import { subschemas } from './subschemas.js';

/** References followed for each character of content. Alternatives that recurse can need exponentially many. */
const STEPS_PER_CHARACTER = 25;
/** Ajv keeps the errors of failed alternatives until one fits, so those need a limit too. */
const MOST_ERRORS_HELD = 20_000;

/** Ajv gives these a meaning, but in 2020-12 they are unknown keywords and so have none. */
const NOT_IN_THE_STANDARD = ['nullable', 'id', '$recursiveRef', '$recursiveAnchor'];

const OPTIONS: Options = {
  strict: false,
  logger: false,
  meta: false,
  validateSchema: false,
  validateFormats: false,
  ownProperties: true,
  inlineRefs: false,
  passContext: true,
  code: { optimize: false, regExp: Object.assign((source: string) => linearPattern(source), { code: 're2js' }) },
};

/** Returns why a value does not fit, if it does not. `json` is the text that it was parsed from. */
export type Validator = (value: unknown, json: string) => ErrorObject | undefined;

export class EndlessReferences extends Error {}

/** Each schema gets an Ajv of its own, so that no `$id` is seen from another. */
export function compileValidator(schema: JsonObject | boolean): Validator {
  const schemaLength = JSON.stringify(schema).length;
  spend(schemaLength * COST.compiledCharacter);
  const standard = structuredClone(schema);
  for (const [inner] of subschemas(standard)) for (const keyword of NOT_IN_THE_STANDARD) delete inner[keyword];

  const instance = new (ajv().Ajv2020)(OPTIONS);
  for (const definition of [...EQUALITY_KEYWORDS, MULTIPLE_OF]) {
    instance
      .removeKeyword(definition.keyword)
      .addKeyword({ ...definition, before: definition.type ? undefined : 'not' });
  }
  let stepsLeft = 0;
  const references = new References(instance, (errors) => {
    spend(COST.step + (errors + schemaLength) * COST.scannedCharacter);
    // Ajv copies its list of errors at each reference that fails.
    stepsLeft -= 1 + (errors >> 6);
    if (stepsLeft < 0 || errors > MOST_ERRORS_HELD) throw new EndlessReferences();
  });
  const validate = instance.compile(standard);
  if (references.loop) throw new EndlessReferences();

  return (value, json) => {
    // At worst, each part of the schema looks at each part of the value.
    spend(json.length * schemaLength * COST.scannedCharacter);
    stepsLeft = STEPS_PER_CHARACTER * (json.length + 200);
    return validate.call(writtenNumbers(json), value) ? undefined : mostTelling(validate.errors ?? []);
  };
}

/** The last error is the keyword that failed. After `anyOf` or `oneOf`, an alternative that got further says more. */
function mostTelling(errors: readonly ErrorObject[]): ErrorObject {
  const last = errors.at(-1) as ErrorObject;
  if (last.keyword !== 'anyOf' && last.keyword !== 'oneOf') return last;
  const depth = ({ instancePath }: ErrorObject): number => instancePath.split('/').length;
  return errors.reduce((best, error) => (depth(error) > depth(best) ? error : best), last);
}
