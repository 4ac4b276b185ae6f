export const OUTPUT_FORMATTING = `## Output Formatting Requirements

- Put your whole reply inside one pair of \`<answer></answer>\` tags, with nothing before or after them.
- Write the reply in Markdown.
- Do not wrap the reply in a code fence.`;

export const JSON_ONLY =
  'Any JSON that you write must be valid: double-quoted keys and strings, no comments, no trailing commas and no code.';

export function exampleLine(tagExamples: readonly string[], enclosed: boolean): string {
  const reply = ['The answer, in **Markdown**.', ...tagExamples].join(' ');
  const lead =
    tagExamples.length > 0
      ? 'An example of a whole reply (use a tag only where it helps)'
      : 'An example of a whole reply';
  return `${lead}: ${enclosed ? `<answer>${reply}</answer>` : reply}`;
}
