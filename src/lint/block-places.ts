import type { Tag } from '../../schemas/documents.js';
import { tagId } from '../../schemas/features.js';
import type { Place } from './finding.js';
import type { Subject } from './subject.js';

const WORDING_KEYS = {
  includeOutputFormattingRequirements: 'text',
  completeExampleInstructionLine: 'mdLine',
  jsonOnlyImperativeInstructionLine: 'line',
} as const;

export function tagPlace(tag: Tag, key: 'llmInstructionsMd' | 'shortTagEx'): Place {
  return { text: tag[key] ?? '', field: [key], tag: tagId(tag), label: `the ${key} of the tag "${tagId(tag)}"` };
}

/** A block's own wording, if it is on and has one. Only the request's has a field. */
export function wordingPlace({ switches, layers }: Subject, name: keyof typeof WORDING_KEYS): Place | undefined {
  const [{ enabled, wording }, key] = [switches[name], WORDING_KEYS[name]];
  if (!enabled || wording === undefined) return undefined;
  const layer = layers.findLast(({ features }) => {
    const setting = features?.agentInstructionAssistance?.[name];
    return typeof setting === 'object' && (setting as Record<string, unknown>)[key] !== undefined;
  });
  const field = layer?.name === 'request' ? ['features', 'agentInstructionAssistance', name, key] : undefined;
  return { text: wording, field, label: `the ${layer?.name}'s ${name}.${key}` };
}
