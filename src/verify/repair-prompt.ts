import type { ReplyProblem } from '../../schemas/checks.js';

const MOST_LISTED = 5;

/** The messages quote whatever they take from the reply, so none of it can pass for an instruction. */
export function repairPromptFor(problems: readonly ReplyProblem[]): string {
  const messages = [...new Set(problems.map(({ message }) => message))];
  const lines = messages.slice(0, MOST_LISTED).map((message) => `- ${message}`);
  if (messages.length > MOST_LISTED) lines.push('- Check the rest of the reply for more of the same.');
  return [
    'Your last reply cannot be shown:',
    ...lines,
    'Write the whole reply again with this fixed. Change nothing else, and do not mention the correction.',
  ].join('\n');
}
