import type { Format } from '../schemas/formats.js';
import type { JsonObject } from '../schemas/json.js';
import { Prose } from './prose.js';

/** A conversation in a provider's shape, which ends with the user. */
export function historyOf(format: Format, length: number): JsonObject[] {
  const prose = new Prose(3);
  return Array.from({ length }, (_, index) => {
    const text = prose.text(prose.between(60, 500));
    const role = (length - index) % 2 === 1 ? 'user' : 'assistant';
    if (format === 'gemini') return { role: role === 'user' ? role : 'model', parts: [{ text }] };
    return { role, content: { openai: text, anthropic: [{ type: 'text', text }], bedrock: [{ text }] }[format] };
  });
}
