// Speaks just enough of Chat Completions for this example. It looks up the year that it is asked about, and then draws it.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';

function deltasFor({ messages, tools }) {
  const year = Number(/\d{4}/.exec(messages.findLast(({ role }) => role === 'user').content));
  const last = messages.at(-1);
  if (last.role !== 'tool') {
    const called = { name: tools[0].function.name, arguments: JSON.stringify({ year }) };
    return [{ tool_calls: [{ index: 0, id: `call_${year}`, type: 'function', function: called }] }];
  }
  const data = { labels: ['Q1', 'Q2', 'Q3', 'Q4'], datasets: [{ label: 'Bicycles', data: JSON.parse(last.content) }] };
  // Like a real model, it uses a tag only if the prompt teaches it.
  const chart =
    JSON.stringify(messages[0]).includes('<chart>') && `<chart>${JSON.stringify({ type: 'bar', data })}</chart>`;
  const reply = `<answer>Here is ${year}:\n${chart || last.content}\nSummer sells best.</answer>`;
  return reply.match(/[^]{1,5}/g).map((content) => ({ content }));
}

export async function startModel() {
  const server = createServer(async (request, response) => {
    const deltas = deltasFor(await json(request));
    const send = (choice) => response.write(`data: ${JSON.stringify({ choices: [{ index: 0, ...choice }] })}\n\n`);
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    for (const delta of deltas) send({ delta: { role: 'assistant', ...delta } });
    send({ delta: {}, finish_reason: deltas[0].tool_calls ? 'tool_calls' : 'stop' });
    response.end('data: [DONE]\n\n');
  });
  await once(server.unref().listen(0, '127.0.0.1'), 'listening');
  return `http://127.0.0.1:${server.address().port}`;
}
