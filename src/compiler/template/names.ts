/** The four blocks in prompt order, by the names of their placeholders. */
const BLOCK_NAMES = [
  'output-formatting-requirements',
  'tag-instructions',
  'complete-example-instruction-line',
  'json-only-imperative-instruction-line',
] as const;
export type BlockName = (typeof BLOCK_NAMES)[number];

export const ALL_BLOCKS = 'prompt-assistance';
export const PLACEHOLDERS = [ALL_BLOCKS, ...BLOCK_NAMES] as const;
export type PlaceholderName = (typeof PLACEHOLDERS)[number];

export const SYSTEM_MESSAGE = 'system_message';

export const DEFAULT_TEMPLATE_KEYS: ReadonlySet<string> = new Set(['_instructions_override']);

/** For a character class under the `u` flag. Marks and joiners are part of words in many scripts. */
export const NAME_CHARACTERS = String.raw`\p{L}\p{M}\p{N}\u200c\u200d_\-`;

/** A pattern for a dotted name. Google's ADK keeps state under keys with one of three prefixes. */
export const NAME = String.raw`(?:(?:user|app|temp):(?=[\p{L}_]))?[.${NAME_CHARACTERS}]+`;

/** A dotted name, as written and in parts. `.` has no parts. */
export interface Name {
  readonly text: string;
  readonly path: readonly string[];
}

const DOTTED = new RegExp(`^${NAME}$`, 'u');
const LOOP_NAME = /^@(?:index|key|first|last)$/;

export function readName(text: string): Name | undefined {
  if (text === '.') return { text, path: [] };
  if (!DOTTED.test(text) && !LOOP_NAME.test(text)) return undefined;
  const path = text.split('.');
  return path.includes('') ? undefined : { text, path };
}

export function readPlaceholder(text: string): PlaceholderName | undefined {
  const plain = text.toLowerCase().replaceAll('_', '-');
  return PLACEHOLDERS.find((name) => name === plain);
}
