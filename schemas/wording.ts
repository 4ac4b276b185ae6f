import { z } from 'zod';

const TYPE_NAMES: Record<string, string> = { record: 'object', int: 'integer' };
const UNITS: Record<string, string> = { string: 'characters', array: 'items' };

export function typeName(zodType: string): string {
  return TYPE_NAMES[zodType] ?? zodType;
}

/** promptc's words for an issue whose schema has none of its own. Undefined leaves it to zod. */
export function wordIssue(issue: z.core.$ZodRawIssue): string | undefined {
  switch (issue.code) {
    case 'invalid_type':
      return wrongType(typeName(issue.expected), issue.input);
    case 'invalid_value': {
      const values = issue.values.map((value) => JSON.stringify(value)).join('|');
      return issue.values.length === 1 ? `expected ${values}` : `expected one of ${values}`;
    }
    case 'invalid_union': {
      const { options } = issue;
      return Array.isArray(options) ? `expected ${options.map((option) => `'${option}'`).join(' | ')}` : undefined;
    }
    case 'too_big':
      return outOfRange(issue.origin, `${issue.inclusive ? '<=' : '<'}${issue.maximum}`);
    case 'too_small':
      return outOfRange(issue.origin, `${issue.inclusive ? '>=' : '>'}${issue.minimum}`);
    default:
      return undefined;
  }
}

function wrongType(expected: string, input: unknown): string {
  if (input === undefined) return `required; expected ${expected}`;
  // Text in a query that is no number arrives as NaN, which its sender would not recognize.
  if (Number.isNaN(input)) return `expected ${expected}`;
  const isInfinite = input === Infinity || input === -Infinity;
  return `expected ${expected}, received ${isInfinite ? input : z.core.util.parsedType(input)}`;
}

function outOfRange(type: string, bound: string): string {
  const unit = UNITS[type];
  return `expected ${typeName(type)} to ${unit ? `have ${bound} ${unit}` : `be ${bound}`}`;
}
