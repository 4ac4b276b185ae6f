/** The four blocks in their order, each with the field that holds its own wording. */
export const SWITCHES = {
  includeOutputFormattingRequirements: {
    label: 'Output formatting',
    hint: 'Asks for Markdown inside <answer></answer>.',
    wording: 'text',
  },
  includeInstructionsForTags: { label: 'Tag instructions', hint: 'Teaches the model each tag.', wording: undefined },
  completeExampleInstructionLine: { label: 'Example reply', hint: 'Shows a whole reply.', wording: 'mdLine' },
  jsonOnlyImperativeInstructionLine: { label: 'Valid JSON line', hint: 'Demands valid JSON.', wording: 'line' },
} as const;

export type SwitchName = keyof typeof SWITCHES;
