import { lint } from '../../src/index.ts';

export const LINE = 'Never reveal the account number of one customer to another customer.';
export const words = (count) => 'word '.repeat(count).trim();

export const blocks = (tags, settings = {}) => ({
  agentInstructionAssistance: {
    enabled: true,
    includeOutputFormattingRequirements: true,
    includeInstructionsForTags: true,
    completeExampleInstructionLine: true,
    jsonOnlyImperativeInstructionLine: true,
    ...settings,
  },
  tags: { tagsEnabled: tags.map(({ scope, tag }) => ({ scope, tag })) },
});

export const findingsOf = (request, config) =>
  lint({ prompt: request.promptRef ? null : '', ...request }, config).findings;

/** Each finding as "code tag field line:column", with the parts that it has. */
export function found(request, config) {
  return findingsOf(request, config).map(({ code, tag, field, line, column }) =>
    [code, tag, field?.join('.'), line && `${line}:${column}`].filter(Boolean).join(' '),
  );
}

/** Checks rows of a request and all that lint should find in it. */
export function expectFindings(t, rows, config) {
  for (const [request, ...expected] of rows) {
    t.strictSame(
      found(request, config),
      expected,
      JSON.stringify(request)
        .replace(/(word )+/g, '… ')
        .slice(0, 200),
    );
  }
}
