// The messages of a script as the AI SDK's. Its packages each keep marks and signatures under a name of their own.
import { PNG, present, SEALED } from './write-native.js';

const breakpoint = () => ({ openai: { promptCacheBreakpoint: { mode: 'explicit' } } });
const MARKS = {
  anthropic: (ttl) => ({ anthropic: { cacheControl: { type: 'ephemeral', ttl } } }),
  bedrock: (ttl) => ({ bedrock: { cachePoint: { type: 'default', ...(ttl === '1h' && { ttl }) } } }),
  openai: breakpoint,
  responses: breakpoint,
};

const SEALS = {
  anthropic: (kind) => ({ anthropic: { [kind === 'signed' ? 'signature' : 'redactedData']: SEALED } }),
  bedrock: (kind) => ({ bedrock: { [kind === 'signed' ? 'signature' : 'redactedContent']: SEALED } }),
  responses: (_kind, id) => ({ openai: { itemId: `rs_${id}`, reasoningEncryptedContent: SEALED } }),
  gemini: () => ({ google: { thoughtSignature: SEALED } }),
};

const search = (id) => ({ toolCallId: `srvtoolu_${id}`, toolName: 'web_search' });
const searchResult = (id) => ({ type: 'tool-result', ...search(id), output: { type: 'json', value: [] } });

export function aiSdkWriter(api) {
  const markOf = (ttl) => ttl && { providerOptions: MARKS[api](ttl) };
  const hasServerTools = api === 'anthropic';
  // For older models, Google's package puts text of its own beside a result that has an image.
  const takesImageResults = api !== 'gemini';
  return {
    takesLeadingSystem: true,
    system: (content) => ({ role: 'system', content }),
    user: ({ text, image, mark }) => ({
      role: 'user',
      content:
        image || mark
          ? present(
              { type: 'text', text, ...markOf(mark) },
              image && { type: 'file', mediaType: 'image/png', data: PNG },
            )
          : text,
    }),
    assistant: ({ id, answers, thinking, text, serverTool, calls }) => [
      {
        role: 'assistant',
        content: present(
          answers !== undefined && searchResult(answers),
          thinking && { type: 'reasoning', text: 'Hm.', providerOptions: SEALS[api](thinking, id) },
          text && { type: 'text', text },
          hasServerTools &&
            serverTool && { type: 'tool-call', ...search(id), input: { query: 'q' }, providerExecuted: true },
          hasServerTools && serverTool === 'atOnce' && searchResult(id),
          calls.map(({ id: toolCallId, name: toolName }) => ({
            type: 'tool-call',
            toolCallId,
            toolName,
            input: {},
            ...(api === 'gemini' && { providerOptions: SEALS.gemini() }),
          })),
        ),
      },
    ],
    results: ({ calls, text, image, mark }) => [
      {
        role: 'tool',
        content: calls.map(({ id: toolCallId, name: toolName }, index) => ({
          type: 'tool-result',
          toolCallId,
          toolName,
          output:
            image && takesImageResults
              ? {
                  type: 'content',
                  value: [
                    { type: 'text', text },
                    { type: 'image-data', mediaType: 'image/png', data: PNG },
                  ],
                }
              : { type: 'text', value: text },
          ...markOf(index === 0 && mark),
        })),
      },
    ],
  };
}
