// The pieces from which these tests make their compile requests.

/** For each API, the newest kind of model first, and then one from each side of every rule that goes by model. */
export const MODELS = {
  anthropic: ['claude-opus-5-5', 'claude-fable-5-1', 'claude-opus-4-8', 'claude-sonnet-5', 'claude-sonnet-4-5'],
  bedrock: [
    'global.anthropic.claude-opus-5-5',
    'us.anthropic.claude-sonnet-4-5-20250929-v1:0',
    'us.anthropic.claude-sonnet-4-20250514-v1:0',
    'us.amazon.nova-pro-v1:0',
    'mistral.mistral-large-2407-v1:0',
  ],
  openai: ['gpt-5.6', 'gpt-5', 'gpt-4o', 'o3'],
  responses: ['gpt-5.6', 'gpt-5', 'gpt-4o', 'o3'],
  gemini: ['gemini-3-pro-preview', 'gemini-2.5-flash'],
};
export const APIS = Object.keys(MODELS);

export const CLOSED_SCHEMA = {
  type: 'object',
  properties: { id: { type: 'string' } },
  required: ['id'],
  additionalProperties: false,
};
export const OPEN_SCHEMA = { type: 'object', properties: { lines: { type: 'array', items: { type: 'string' } } } };

export const TOOLS = [
  { name: 'orders', description: 'Finds an order.', parameters: CLOSED_SCHEMA, strict: true },
  { name: 'stock', description: '', parameters: OPEN_SCHEMA },
  { name: 'refund' },
];

/** Starts every text that a prompt's author wrote, so that a test can tell it from the history. */
export const AUTHORED = 'Authored';

const entry = (role, text) => ({ role, content: `${AUTHORED} ${text}.` });
const example = [entry('user', 'question'), entry('assistant', 'answer')];
const history = { history: true };

export const CHATS = {
  none: undefined,
  example,
  preamble: [entry('system', 'preamble'), entry('user', 'context')],
  noteAfterExample: [...example, entry('system', 'note')],
  reminder: [history, entry('system', 'reminder')],
  request: [history, entry('user', 'request')],
  around: [...example, history, entry('system', 'reminder'), entry('user', 'request')],
};

export const turnAt = (placement) => ({ template: `${AUTHORED} turn text at {{now}}.`, placement });

/** The caller's own choice of tool, in each format's words. */
export const TOOL_CHOICES = {
  anthropic: { tool_choice: { type: 'any' } },
  bedrock: { toolConfig: { toolChoice: { any: {} } } },
  openai: { tool_choice: 'required', parallel_tool_calls: false },
  responses: { tool_choice: 'required', parallel_tool_calls: false },
  gemini: { toolConfig: { functionCallingConfig: { mode: 'ANY' } } },
  'ai-sdk': { toolChoice: 'auto' },
};
