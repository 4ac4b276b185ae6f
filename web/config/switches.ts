/** The four blocks in their order, each with its name in a compiled prompt and the field that holds its own wording. */
export const SWITCHES = {
  includeOutputFormattingRequirements: {
    label: 'Output formatting',
    hint: 'Asks for Markdown inside <answer></answer>.',
    block: 'output-formatting-requirements',
    wording: 'text',
  },
  includeInstructionsForTags: {
    label: 'Tag instructions',
    hint: 'Teaches the model each tag.',
    block: undefined,
    wording: undefined,
  },
  completeExampleInstructionLine: {
    label: 'Example reply',
    hint: 'Shows a whole reply.',
    block: 'complete-example-instruction-line',
    wording: 'mdLine',
  },
  jsonOnlyImperativeInstructionLine: {
    label: 'Valid JSON line',
    hint: 'Demands valid JSON.',
    block: 'json-only-imperative-instruction-line',
    wording: 'line',
  },
} as const;

export type SwitchName = keyof typeof SWITCHES;

export const SWITCH_NAMES = Object.keys(SWITCHES) as SwitchName[];
