import type { Schemas } from '../api/types';

export type SourceKind = Schemas['Source']['kind'];

export const SOURCE_NAMES: Record<SourceKind, string> = {
  prompt: 'Prompt',
  block: 'Blocks',
  tag: 'Tags',
  phase: 'Phases',
  partial: 'Partials',
  slot: 'Slots',
  value: 'Values',
  separator: 'Separators',
  chat: 'Chat',
  turn: 'Turn text',
};
