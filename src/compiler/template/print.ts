import { LIMITS } from '../../../schemas/limits.js';
import { quote } from '../../quote.js';
import type { VariableNode } from './ast.js';
import { TemplateFault } from './fault.js';
import { holdsRoundedInteger, isText } from './values.js';

/** A value as the model reads it. Text from the state may not reveal whole objects. */
export function print(given: unknown, node: VariableNode, fromState: boolean): string {
  const value = isText(given) ? given.toJSON() : given;
  if (typeof value === 'string') return node.json ? JSON.stringify(value) : value;
  if (typeof value === 'object' && value !== null && fromState) throw printsObject(node);
  const { written, offset } = node;
  if (holdsRoundedInteger(value)) {
    const message = `${quote(written)} holds an integer past 2^53, which JSON parsing has rounded. Send it as a string.`;
    throw new TemplateFault('unsafe_integer', message, offset);
  }
  return JSON.stringify(value);
}

export function printsObject({ written, offset }: VariableNode): TemplateFault {
  const message = `text from state may not print an object or array, as ${quote(written)} does. Name its fields.`;
  return new TemplateFault('template_syntax', message, offset);
}

export function tooMuchOutput(offset: number): TemplateFault {
  const limit = LIMITS.outputLength.toLocaleString('en');
  return new TemplateFault('limit_exceeded', `the output grows past ${limit} characters. Render less.`, offset);
}
