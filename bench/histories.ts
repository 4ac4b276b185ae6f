import type { Format } from '../schemas/formats.js';
import type { JsonObject } from '../schemas/json.js';
import { FORMATS } from '../src/compiler/formats/formats.js';
import { Prose } from './prose.js';

/** A conversation in a provider's shape, which ends with the user. */
export function historyOf(format: Format, length: number): JsonObject[] {
  const prose = new Prose(3);
  return Array.from({ length }, (_, index) => {
    const text = prose.speech(prose.between(20, 450));
    const role = (length - index) % 2 === 1 ? 'user' : 'assistant';
    return format === 'anthropic'
      ? { role, content: [{ type: 'text', text }] }
      : FORMATS[format].plainMessage(role, text);
  });
}
