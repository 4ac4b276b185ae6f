// The messages of a script in the five formats that are a provider's own.
export const PNG = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==';
export const SEALED = 'c2VhbGVk';
const PNG_URL = `data:image/png;base64,${PNG}`;

/** Those that are not falsy, with lists spread. */
export const present = (...items) => items.flat().filter(Boolean);

const anthropicImage = { type: 'image', source: { type: 'base64', media_type: 'image/png', data: PNG } };
const cacheControl = (ttl) => ttl && { cache_control: { type: 'ephemeral', ttl } };
const searchResult = (id) => ({ type: 'web_search_tool_result', tool_use_id: `srvtoolu_${id}`, content: [] });

const anthropic = {
  joinsResults: true,
  system: (content, cleared) => ({ role: 'system', content, ...(cleared && { clear_at: 'next_user_message' }) }),
  compaction: (content) => ({ role: 'assistant', content: [{ type: 'compaction', content, signature: SEALED }] }),
  user: ({ text, image, mark }) => ({
    role: 'user',
    content: image || mark ? present({ type: 'text', text, ...cacheControl(mark) }, image && anthropicImage) : text,
  }),
  assistant: ({ id, answers, compacts, thinking, text, serverTool, calls }) => [
    {
      role: 'assistant',
      content: present(
        answers !== undefined && searchResult(answers),
        compacts && { type: 'compaction', content: `Summary ${id}.` },
        thinking === 'signed' && { type: 'thinking', thinking: 'Hm.', signature: SEALED },
        thinking === 'redacted' && { type: 'redacted_thinking', data: SEALED },
        text && { type: 'text', text },
        serverTool && { type: 'server_tool_use', id: `srvtoolu_${id}`, name: 'web_search', input: { query: 'q' } },
        serverTool === 'atOnce' && searchResult(id),
        calls.map((call) => ({ type: 'tool_use', ...call, input: {} })),
      ),
    },
  ],
  results: ({ calls, text, image, mark, aside }) => [
    {
      role: 'user',
      content: present(
        calls.map(({ id }, index) => ({
          type: 'tool_result',
          tool_use_id: id,
          content: image ? [{ type: 'text', text }, anthropicImage] : text,
          ...cacheControl(index === 0 && mark),
        })),
        aside && { type: 'text', text: aside },
      ),
    },
  ],
};

const bedrockImage = { image: { format: 'png', source: { s3Location: { uri: 's3://bucket/a.png' } } } };
const cachePoint = (ttl) => ttl && { cachePoint: { type: 'default', ...(ttl === '1h' && { ttl }) } };

const bedrock = {
  joinsResults: true,
  user: ({ text, image, mark }) => ({
    role: 'user',
    content: present({ text }, cachePoint(mark), image && bedrockImage),
  }),
  assistant: ({ thinking, text, calls }) => [
    {
      role: 'assistant',
      content: present(
        thinking === 'signed' && { reasoningContent: { reasoningText: { text: 'Hm.', signature: SEALED } } },
        thinking === 'redacted' && { reasoningContent: { redactedContent: SEALED } },
        text && { text },
        calls.map(({ id, name }) => ({ toolUse: { toolUseId: id, name, input: {} } })),
      ),
    },
  ],
  results: ({ calls, text, image, mark, aside }) => [
    {
      role: 'user',
      content: present(
        calls.map(({ id }) => ({
          toolResult: { toolUseId: id, content: present(text && { text }, image && bedrockImage) },
        })),
        cachePoint(mark),
        aside && { text: aside },
      ),
    },
  ],
};

/** OpenAI's content: a bare string, unless it has a mark or an image. */
const contentOf = (type, text, mark, image) =>
  mark || image ? present({ type, text, ...(mark && { prompt_cache_breakpoint: { mode: 'explicit' } }) }, image) : text;

const openai = {
  takesLeadingSystem: true,
  system: (content) => ({ role: 'system', content }),
  user: ({ text, image, mark }) => ({
    role: 'user',
    content: contentOf('text', text, mark, image && { type: 'image_url', image_url: { url: PNG_URL } }),
  }),
  assistant({ text = null, calls }) {
    const toolCalls = calls.map(({ id, name }) => ({ id, type: 'function', function: { name, arguments: '{}' } }));
    return [{ role: 'assistant', content: text, ...(calls.length > 0 && { tool_calls: toolCalls }) }];
  },
  results: ({ calls, text, mark }) =>
    calls.map(({ id }, index) => ({
      role: 'tool',
      tool_call_id: id,
      content: contentOf('text', text, index === 0 && mark),
    })),
};

const inputImage = { type: 'input_image', image_url: PNG_URL, detail: 'auto' };

const responses = {
  takesLeadingSystem: true,
  system: (content) => ({ role: 'developer', content }),
  compaction: () => ({ type: 'compaction', encrypted_content: SEALED }),
  user: ({ text, image, mark }) => ({
    role: 'user',
    content: contentOf('input_text', text, mark, image && inputImage),
  }),
  assistant: ({ id, compacts, unknownItem, thinking, text, serverTool, calls }) =>
    present(
      compacts && responses.compaction(),
      thinking && { type: 'reasoning', id: `rs_${id}`, summary: [], encrypted_content: SEALED },
      serverTool && {
        type: 'web_search_call',
        id: `ws_${id}`,
        status: 'completed',
        action: { type: 'search', query: 'q' },
      },
      text && {
        type: 'message',
        id: `msg_${id}`,
        role: 'assistant',
        status: 'completed',
        phase: calls.length > 0 ? 'commentary' : 'final_answer',
        content: [{ type: 'output_text', text, annotations: [] }],
      },
      calls.map(({ id, name }) => ({ type: 'function_call', call_id: id, name, arguments: '{}' })),
      unknownItem && { type: 'not_yet_invented', id: `new_${id}`, detail: { kept: true } },
    ),
  results: ({ calls, text, image, mark }) =>
    calls.map(({ id }, index) => ({
      type: 'function_call_output',
      call_id: id,
      output: contentOf('input_text', text, index === 0 && mark, image && inputImage),
    })),
};

const inlineImage = { inlineData: { mimeType: 'image/png', data: PNG } };

const gemini = {
  user: ({ text, image }) => ({ role: 'user', parts: present({ text }, image && inlineImage) }),
  assistant: ({ thinking, text, serverTool, calls }) => [
    {
      role: 'model',
      parts: present(
        thinking && { thought: true, text: 'Hm.' },
        serverTool && [{ executableCode: { code: 'print(1)' } }, { codeExecutionResult: { output: '1' } }],
        text && { text },
        calls.map(({ name }, index) => ({
          functionCall: { name, args: {} },
          ...(index === 0 && { thoughtSignature: SEALED }),
        })),
      ),
    },
  ],
  results: ({ calls, text, image }) => [
    {
      role: 'user',
      parts: calls.map(({ name }) => ({
        functionResponse: { name, response: text ? { text } : {}, ...(image && { parts: [inlineImage] }) },
      })),
    },
  ],
};

export const WRITERS = { anthropic, bedrock, openai, responses, gemini };
