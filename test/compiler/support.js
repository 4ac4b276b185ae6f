import { compile, configurationOf, Problem } from '../../src/index.ts';

export const codes = ({ warnings }) => warnings.map(({ code }) => code);

export const render = (prompt, state = {}, more = {}) => compile({ prompt, state, ...more }).prompt;

/** The body of the problem that the request gets. */
export function problemOf(request, config) {
  try {
    compile(request, config);
  } catch (error) {
    if (error instanceof Problem) return error.toJSON();
    throw error;
  }
  throw new Error('The request compiled.');
}

export const ref = (tag, scope = 'shop') => ({ scope, tag });
export const tag = (name, more) => ({ ...ref(name), llmInstructionsMd: `Use ${name}.`, ...more });
export const entry = (name) => `- **${name}:**\n  <tag-instructions type="${name}">\nUse ${name}.\n</tag-instructions>`;

/** All four blocks, with wording that is easy to find. */
export const ASSISTANCE = {
  enabled: true,
  includeOutputFormattingRequirements: { enabled: true, text: 'FORMAT' },
  includeInstructionsForTags: true,
  completeExampleInstructionLine: { enabled: true, mdLine: 'EXAMPLE' },
  jsonOnlyImperativeInstructionLine: { enabled: true, line: 'JSON' },
};
export const TAGS_ONLY = { enabled: true, includeInstructionsForTags: true };

/** A store whose site turns on these tags. */
export const storeWith = (tags, agentInstructionAssistance = TAGS_ONLY) =>
  configurationOf({
    tags,
    site: {
      features: { agentInstructionAssistance, tags: { tagsEnabled: tags.map((each) => ref(each.tag, each.scope)) } },
    },
  });

export const times = (length, make = (index) => index) => Array.from({ length }, (_, index) => make(index));

export const said = (role, content) => ({ role, content });
export const typed = (text) => ({ type: 'text', text });
