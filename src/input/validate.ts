import type { z } from 'zod';
import { areMany, countValues, firstIssuesWithin, STOP_EARLY } from '../../schemas/first-issues.js';
import type { JsonObject } from '../../schemas/json.js';
import { LIMITS } from '../../schemas/limits.js';
import { typeName, wordIssue } from '../../schemas/wording.js';
import { COST, spend } from '../capacity/effort.js';
import { invalidField, Problem, type FieldPath } from '../problem.js';

const MOST_ERRORS = 20;
// A union words its faults as it goes, which takes time, and zod asks this function each time.
const FIRST_FAULT = {
  ...STOP_EARLY,
  error: (issue: z.core.$ZodRawIssue): string | undefined => {
    spend(COST.fault);
    return wordIssue(issue);
  },
};

interface Fault {
  field: FieldPath;
  issue: z.core.$ZodIssue;
}

/** Parses `input`, or throws the problem that names its first faulty field. Of a large input, it lists no others. */
export function validate<Schema extends z.ZodType>(
  schema: Schema,
  input: unknown,
  values = countValues(input),
): z.infer<Schema> {
  spend(values * COST.validatedValue);
  const isLarge = areMany(values);
  const early = isLarge && firstIssuesWithin(schema, input);
  if (early) throw problemOf(early);
  const result = schema.safeParse(input, FIRST_FAULT);
  if (!result.success) {
    spend(values * COST.fault);
    throw problemOf(((!isLarge && schema.safeParse(input, { error: wordIssue }).error) || result.error).issues);
  }
  const dropped = droppedField(input, result.data);
  if (dropped) throw invalidField(dropped, 'this name is reserved; choose another');
  return result.data;
}

function problemOf(issues: readonly z.core.$ZodIssue[]): Problem {
  const faults = faultsOf(issues, []);
  // A misspelled field is the cause of the missing one that comes with it.
  faults.sort((a, b) => Number(b.issue.code === 'unrecognized_keys') - Number(a.issue.code === 'unrecognized_keys'));
  const errors = faults
    .slice(0, MOST_ERRORS)
    .map((fault) => ({ path: fault.field.join('.'), message: describe(fault) }));
  const [first] = faults as [Fault];
  if (first.issue.code === 'too_big' && first.issue.origin === 'string' && first.issue.maximum === LIMITS.textLength) {
    return textTooLarge(first.field.join('.') || 'The body', first.field);
  }
  const { message, extras } = invalidField(first.field, describe(first));
  return new Problem('invalid_request', message, { ...extras, errors });
}

export function textTooLarge(what: string, field?: FieldPath): Problem {
  const limit = LIMITS.textLength.toLocaleString('en');
  return new Problem('too_large', `${what} is longer than ${limit} characters. Shorten or split it.`, { field });
}

/**
 * zod leaves `__proto__` out of the maps that it copies, which would make a condition on that name always hold.
 * Free-form JSON is not copied, so it keeps the key and is not walked.
 */
function droppedField(input: unknown, output: unknown): FieldPath | undefined {
  if (input === output || typeof input !== 'object' || typeof output !== 'object' || !input || !output)
    return undefined;
  if (Object.hasOwn(input, '__proto__')) return ['__proto__'];
  for (const key of Array.isArray(input) ? input.keys() : Object.keys(input)) {
    const rest = droppedField((input as JsonObject)[key], (output as JsonObject)[key]);
    if (rest) return [key, ...rest];
  }
  return undefined;
}

function faultsOf(issues: readonly z.core.$ZodIssue[], prefix: FieldPath): Fault[] {
  return issues.flatMap((issue): Fault[] => {
    const field = [...prefix, ...(issue.path as FieldPath)];
    if (issue.code === 'unrecognized_keys') {
      const hints = issue.message.split('\n');
      return issue.keys.slice(0, hints.length).map((key, index) => ({
        field: [...field, key.slice(0, 200)],
        issue: { ...issue, message: hints[index] ?? '' },
      }));
    }
    if (issue.code !== 'invalid_union') return [{ field, issue }];
    // The author meant an alternative of the right JSON type, and of several, the one that knows the fields.
    const typed = issue.errors.filter((branch) => !branch.some(isWrongType));
    const meant = typed.find((branch) => !branch.some(isUnknownField)) ?? typed[0];
    return meant ? faultsOf(meant, field) : [{ field, issue }];
  });
}

function isWrongType(issue: z.core.$ZodIssue): boolean {
  return issue.path.length === 0 && issue.code === 'invalid_type';
}

function isUnknownField(issue: z.core.$ZodIssue): boolean {
  return issue.path.length === 0 && issue.code === 'unrecognized_keys';
}

function describe({ issue }: Fault): string {
  if (issue.code === 'invalid_union' && issue.errors.length > 0) {
    const types = issue.errors.flat().flatMap((each) => (each.code === 'invalid_type' ? [each.expected] : []));
    return `expected ${types.map(typeName).join(' or ')}`;
  }
  return issue.message;
}
