import type { Schemas } from '../api/types';

/** Turn text is no part of the prompt, but counts against the budget. */
export type SourceKind = Schemas['Source']['kind'] | 'turn';

export const SOURCE_NAMES: Record<SourceKind, string> = {
  prompt: 'Prompt',
  block: 'Blocks',
  tag: 'Tags',
  phase: 'Phases',
  partial: 'Partials',
  slot: 'Slots',
  value: 'Values',
  separator: 'Separators',
  turn: 'Turn text',
};
