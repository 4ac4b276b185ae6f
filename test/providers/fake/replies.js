// A model's reply in each API's words. A step is `{calls: [{id, name}], text, id}`, and every reply starts by thinking.
import * as anthropic from '../rules/anthropic.js';
import * as bedrock from '../rules/bedrock.js';
import { signatureFor } from '../rules/claude.js';

const THOUGHT = 'Let me see.';
const SEALED = 'c2VhbGVk';

export const REPLIES = {
  anthropic: ({ id, calls, text }, { model, body }) => ({
    id: `msg_${id}`,
    type: 'message',
    role: 'assistant',
    model,
    content: [
      { type: 'thinking', thinking: THOUGHT, signature: signatureFor(anthropic.viewOf(body)) },
      { type: 'text', text },
      ...calls.map((call) => ({ type: 'tool_use', ...call, input: {} })),
    ],
    stop_reason: calls.length > 0 ? 'tool_use' : 'end_turn',
    usage: { input_tokens: 1, output_tokens: 1 },
  }),

  bedrock({ calls, text }, { model, body }) {
    const reasoningText = { text: THOUGHT, signature: signatureFor(bedrock.viewOf(body)) };
    const content = [
      ...(model.includes('claude') ? [{ reasoningContent: { reasoningText } }] : []),
      { text },
      ...calls.map(({ id, name }) => ({ toolUse: { toolUseId: id, name, input: {} } })),
    ];
    return {
      output: { message: { role: 'assistant', content } },
      stopReason: calls.length > 0 ? 'tool_use' : 'end_turn',
      usage: { inputTokens: 1, outputTokens: 1, totalTokens: 2 },
    };
  },

  openai({ id, calls, text }) {
    const toolCalls = calls.map(({ id, name }) => ({ id, type: 'function', function: { name, arguments: '{}' } }));
    const said = calls.length > 0 ? { content: null, tool_calls: toolCalls } : { content: text };
    const message = { role: 'assistant', ...said };
    return {
      id: `chatcmpl-${id}`,
      choices: [{ index: 0, message, finish_reason: calls.length > 0 ? 'tool_calls' : 'stop' }],
    };
  },

  responses: ({ id, calls, text }, { model }) => ({
    id: `resp_${id}`,
    created_at: 0,
    model,
    output: [
      { type: 'reasoning', id: `rs_${id}`, summary: [], encrypted_content: SEALED },
      {
        type: 'message',
        id: `msg_${id}`,
        role: 'assistant',
        status: 'completed',
        phase: calls.length > 0 ? 'commentary' : 'final_answer',
        content: [{ type: 'output_text', text, annotations: [] }],
      },
      ...calls.map(({ id, name }) => ({ type: 'function_call', id: `fc_${id}`, call_id: id, name, arguments: '{}' })),
    ],
    usage: { input_tokens: 1, output_tokens: 1 },
  }),

  gemini({ calls, text }) {
    const [first, ...rest] =
      calls.length > 0 ? calls.map((call) => ({ functionCall: { ...call, args: {} } })) : [{ text }];
    const parts = [{ ...first, thoughtSignature: SEALED }, ...rest];
    return { candidates: [{ content: { role: 'model', parts }, finishReason: 'STOP' }] };
  },
};
