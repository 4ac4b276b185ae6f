import OpenAI from 'openai';
import { createClient, parseReply } from 'promptc/client';

const openai = new OpenAI();
const promptc = createClient({ url: process.env.PROMPTC_URL, key: process.env.PROMPTC_KEY, cacheFile: 'promptc.copy' });
const call = { chatAppId: 'shop', promptRef: { name: 'sales', label: 'production' } };

const tools = { sales_by_quarter: ({ year }) => (year === 2026 ? [120, 310, 280, 90] : [100, 240, 260, 70]) };

/** Yields the reply's text and tags as they arrive, and adds each step to `messages`. */
export async function* answer(user, messages) {
  for (let step = 0; step < 10; step++) {
    const { request, stale } = await promptc.compile({ ...call, state: { user }, messages });
    if (stale) console.log('(promptc is out of reach, so this step was compiled from the copy)');
    const stream = openai.chat.completions.stream(request);
    yield* parseReply(textOf(stream));

    const { role, content, tool_calls } = await stream.finalMessage();
    if (!tool_calls?.length) return messages.push({ role, content });
    messages.push({ role, content, tool_calls });
    for (const { id, function: tool } of tool_calls) {
      const result = tools[tool.name](JSON.parse(tool.arguments));
      messages.push({ role: 'tool', tool_call_id: id, content: JSON.stringify(result) });
    }
  }
}

async function* textOf(stream) {
  for await (const { choices } of stream) yield choices[0]?.delta.content ?? '';
}
