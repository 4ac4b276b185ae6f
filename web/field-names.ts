export type FieldPath = readonly (string | number)[];

/** What the forms call the fields that they have a control for. */
export const FIELD_NAMES = {
  scope: 'Scope',
  tag: 'Tag',
  chatAppId: 'App id',
  name: 'Name',
  title: 'Title',
  tagTitle: 'Title',
  description: 'Description',
  llmInstructionsMd: 'Instructions',
  shortTagEx: 'Short example',
  priority: 'Priority',
  prompt: 'Prompt',
  chat: 'Examples',
  tools: 'Tools',
  outputSchema: 'Output schema',
  rest: 'Phases and more',
  tests: 'Tests',
  model: 'Model',
  format: 'Provider',
  maxTokens: 'Token budget',
  maxInputTokens: 'Input limit',
  state: 'State',
  messages: 'Messages',
  other: 'Other fields',
  reply: 'Reply',
  note: 'Note',
} as const;

/** A path as people would say it, such as `Tools › item 2 › name`. */
export function describeField(path: FieldPath): string {
  return path
    .map((step, at) => {
      if (/^\d+$/.test(`${step}`)) return `item ${Number(step) + 1}`;
      return at === 0 && Object.hasOwn(FIELD_NAMES, step) ? FIELD_NAMES[step as keyof typeof FIELD_NAMES] : step;
    })
    .join(' › ');
}
