import { countTokens as cl100k } from 'gpt-tokenizer/encoding/cl100k_base';
import { countTokens as o200k } from 'gpt-tokenizer/encoding/o200k_base';
import t from 'tap';
import { compile, createCompiler } from '../../src/index.ts';
import { times } from './support.js';

const GPT = { model: 'gpt-4o', format: 'openai' };
const RESPONSES = { model: 'gpt-5', format: 'responses' };
const CLAUDE = { model: 'claude-sonnet-4-5', format: 'anthropic' };
const NEW_CLAUDE = { model: 'claude-opus-4-7', format: 'anthropic' };
const GEMINI = { model: 'gemini-2.5-flash', format: 'gemini' };

const user = (content) => ({ role: 'user', content });
const assistant = (content) => ({ role: 'assistant', content });
const said = ({ format }, text) => (format === 'gemini' ? { role: 'user', parts: [{ text }] } : user(text));

const count = (target, more) =>
  compile({ syntax: 'text', prompt: '', messages: [said(target, 'Hi')], ...target, ...more }).inputTokens;
const total = (target, messages, more) => count(target, { messages, ...more }).total;
/** Without the framing. */
const textTokens = (target, text) => total(target, [said(target, text)]) - count(target).total + 1;
const blockTokens = (target, block) => total(target, [user([block])]) - count(target).total + 1;
const options = ({ format }, given) => ({ providerOptions: { [format]: given } });

function within(t, value, least, most) {
  t.ok(value >= least && value <= most, `${value} is from ${least} to ${most}`);
}

const TOOL = {
  name: 'track',
  description: 'Finds a parcel.',
  parameters: {
    type: 'object',
    properties: { id: { type: 'string', description: 'Its number.' }, speed: { enum: ['slow', 'fast'] } },
    required: ['id'],
  },
};
const PROSE = 'The parcel left our store on Monday and should be with you before the end of the week. '.repeat(20);
/** Every byte value, in an order that does not repeat soon. */
const base64Of = (bytes) =>
  Buffer.from(times(bytes, (index) => Math.imul(index, index ^ 0x9e3779b1) >>> 17)).toString('base64');

t.test('text and framing', async (t) => {
  const call = { prompt: 'Be brief.', messages: [user('Where is it?'), assistant('On its way.'), user('Thanks')] };
  t.strictSame(count(GPT, call), { total: 31, prompt: 7, tools: 0, messages: 24 });
  t.equal(count(RESPONSES, call).total, 30);
  t.equal(count(CLAUDE, call).total, 26);
  t.equal(count({ model: 'our-own-model' }, call).total, 31, 'an unknown model has plain framing');
  t.equal(count(GEMINI).total, 2);
  t.equal(count(GPT, { prompt: ' \n' }).prompt, 0, 'a blank prompt is no message');
  t.equal(count(RESPONSES, options(RESPONSES, { instructions: 'Be brief.' })).prompt, 7);
  t.equal(total(GPT, [], { chat: call.messages }), total(GPT, call.messages), 'authored messages count alike');
});

t.test('the model chooses the tokenizer, whatever the encoding and the format', async (t) => {
  const text = 'Посылка уже в пути и придёт в пятницу.';
  t.equal(textTokens({ ...GPT, encoding: 'cl100k_base' }, text), o200k(text));
  t.equal(count(GPT, { prompt: text, encoding: 'cl100k_base' }).prompt, 4 + o200k(text));
  for (const model of ['gpt-4', 'gpt-4-turbo', 'gpt-35-turbo']) t.equal(textTokens({ model }, text), cl100k(text));
  t.equal(textTokens({ model: 'gpt-4.1' }, text), o200k(text));
  const call = { prompt: PROSE, tools: [TOOL] };
  for (const target of [RESPONSES, CLAUDE])
    t.strictSame(count({ ...target, format: 'ai-sdk' }, call), count(target, call));
  t.strictSame(
    count({ ...CLAUDE, model: 'claude-opus-9' }, call),
    count({ ...CLAUDE, model: 'claude-opus-5-5' }, call),
  );
});

t.test('other tokenizers differ by the kind of text', async (t) => {
  const ratio = (target, text) => textTokens(target, text) / o200k(text);
  within(t, ratio(CLAUDE, PROSE), 1, 1.1);
  within(t, ratio(NEW_CLAUDE, PROSE), 1.3, 1.55);
  within(t, ratio(GEMINI, PROSE), 1, 1.05);
  const hindi = 'आपका पार्सल शुक्रवार तक पहुँच जाएगा। '.repeat(20);
  within(t, ratio(CLAUDE, hindi), 2, 3);
  t.equal(ratio(NEW_CLAUDE, hindi), ratio(CLAUDE, hindi));
  within(t, ratio(CLAUDE, 'Paket Anda akan tiba pada hari Jumat dan bisa diambil. '.repeat(20)), 1.25, 1.7);
  t.equal(textTokens(GEMINI, '1234567890'.repeat(30)), 300);
  within(t, count(NEW_CLAUDE, { prompt: PROSE }).prompt - textTokens(NEW_CLAUDE, PROSE), -1, 1);
});

t.test('tools', async (t) => {
  const tools = [TOOL];
  const shown =
    '// Finds a parcel.\ntype track = (_: {\n// Its number.\nid: string,\nspeed?: "slow" | "fast",\n}) => any;\n\n';
  t.equal(count(GPT, { tools }).tools, 15 + o200k(shown));
  t.equal(count(RESPONSES, { tools }).tools, 16 + o200k(shown));
  t.equal(count({ ...RESPONSES, format: 'openai' }, { tools }).tools, 98 + o200k(shown));
  t.equal(count(GPT, { tools, prompt: 'Be brief.' }).prompt, 3, 'the prompt joins the message of the tools');

  const free = count(CLAUDE, { tools }).tools;
  within(t, free, 496 + 60, 496 + 85);
  t.equal(count(CLAUDE, { tools, ...options(CLAUDE, { tool_choice: { type: 'any' } }) }).tools, free + 92);
  t.equal(count({ ...CLAUDE, model: 'claude-sonnet-4-0' }, { tools }).tools, free - 183);
  t.equal(count(CLAUDE, { tools: [] }).tools, 0);
});

t.test('tools in providerOptions', async (t) => {
  const { name, description, parameters } = TOOL;
  const bedrock = { model: 'us.anthropic.claude-sonnet-4-6', format: 'bedrock', messages: [user([{ text: 'Hi' }])] };
  for (const [target, given] of [
    [GPT, { tools: [{ type: 'function', function: TOOL }] }],
    [RESPONSES, { tools: [{ type: 'function', ...TOOL }] }],
    [RESPONSES, { tools: [{ type: 'namespace', name: 'post', tools: [TOOL] }] }],
    [CLAUDE, { tools: [{ name, description, input_schema: parameters }] }],
    [GEMINI, { tools: [{ functionDeclarations: [TOOL] }] }],
    [bedrock, { toolConfig: { tools: [{ toolSpec: { name, description, inputSchema: { json: parameters } } }] } }],
  ]) {
    t.equal(count(target, options(target, given)).tools, count(target, { tools: [TOOL] }).tools, target.format);
  }
  t.equal(count(CLAUDE, options(CLAUDE, { tools: [{ type: 'bash_20250124', name: 'bash' }] })).tools, 496 + 245);
  t.equal(count(RESPONSES, options(RESPONSES, { tools: [{ type: 'web_search' }] })).tools, 4516);
  t.equal(count(GEMINI, options(GEMINI, { tools: [{ googleSearch: {} }] })).tools, 200);
});

t.test('an output schema counts under the prompt', async (t) => {
  const outputSchema = { type: 'object', properties: { late: { type: 'boolean' } }, required: ['late'] };
  within(t, count(GPT, { outputSchema }).prompt, 18, 26);
  within(t, count(CLAUDE, { outputSchema }).prompt, 150, 165);
  t.equal(count(GEMINI, { outputSchema }).prompt, 0);
});

t.test('any schema can be counted', async (t) => {
  const deep = times(25).reduce((inner) => ({ properties: { a: inner }, $defs: { b: { $ref: '#' } } }), {});
  const odd = { type: [1, null], properties: { a: null, b: [], c: { enum: 3, items: 7 } }, required: 'a', anyOf: {} };
  for (const target of [GPT, CLAUDE, GEMINI, { ...GEMINI, model: 'gemini-3-pro' }]) {
    for (const parameters of [deep, odd, { const: 2n ** 70n }])
      within(t, count(target, { tools: [{ name: 'f', parameters }], outputSchema: parameters }).tools, 10, 1500);
  }
});

t.test('tool calls and their results', async (t) => {
  const call = { id: '1', type: 'function', function: { name: 'track', arguments: '{"id":"A"}' } };
  const turn = [
    user('Hi'),
    { role: 'assistant', tool_calls: [call] },
    { role: 'tool', tool_call_id: '1', content: 'Late' },
  ];
  t.equal(total(GPT, turn) - count(GPT).total, 21);
  const claude = (input) => [
    user('Hi'),
    assistant([{ type: 'tool_use', id: '1', name: 'track', input }]),
    user([{ type: 'tool_result', tool_use_id: '1', content: 'Late' }]),
  ];
  t.equal(total(CLAUDE, claude({ id: 'A' })) - count(CLAUDE).total, 62);
  t.equal(total(CLAUDE, claude({ id: 2n ** 70n })), total(CLAUDE, claude({ id: 'A' })) + 7);
});

t.test('reasoning counts where the model reads it again', async (t) => {
  const thinking = { type: 'thinking', thinking: PROSE, signature: 'c2ln' };
  const open = [user('Hi'), assistant([thinking])];
  const earlier = [...open, user('Hi')];
  within(t, total(CLAUDE, open), 380, 450);
  t.equal(total(CLAUDE, earlier), 15);
  t.equal(total({ ...CLAUDE, model: 'claude-opus-4-5' }, earlier), total(CLAUDE, open) + 4);
  t.equal(count(CLAUDE, options(CLAUDE, { thinking: { type: 'enabled', budget_tokens: 2000 } })).total, 8 + 29);

  const items = [user('Hi'), { type: 'reasoning', summary: [], encrypted_content: base64Of(4650) }, user('Hi')];
  const bare = total(RESPONSES, items);
  t.equal(bare, 16);
  t.equal(total(RESPONSES, items, options(RESPONSES, { reasoning: { context: 'all_turns' } })), bare + 1000);
  const newer = { ...RESPONSES, model: 'gpt-5.6' };
  t.equal(total(newer, items), bare + 1000);
  t.equal(total(newer, items, options(newer, { reasoning: { context: 'current_turn' } })), bare);

  const signed = (thoughtSignature) => [{ role: 'model', parts: [{ functionCall: { name: 'f' }, thoughtSignature }] }];
  t.equal(total(GEMINI, signed(base64Of(1200))) - total(GEMINI, signed(undefined)), 300);
});

t.test('nothing ahead of a compaction counts, and neither does a mark', async (t) => {
  const summary = { type: 'compaction', content: 'Hi' };
  t.equal(total(CLAUDE, [user(PROSE), assistant([{ type: 'text', text: PROSE }, summary]), user('Hi')]), 12);
  const bedrock = { model: 'us.anthropic.claude-sonnet-4-6', format: 'bedrock' };
  t.equal(total(bedrock, [user([{ text: 'Hi' }, { cachePoint: { type: 'default' } }])]), 8);
});

t.test('a cut history counts as it would if it had been sent so', async (t) => {
  const messages = times(21, (index) => (index % 2 ? assistant : user)(PROSE.slice(0, 50 * (index + 1))));
  const { inputTokens, droppedMessages } = compile({ ...NEW_CLAUDE, prompt: '', messages, maxInputTokens: 2000 });
  within(t, droppedMessages, 2, 18);
  t.equal(inputTokens.total, total(NEW_CLAUDE, messages.slice(droppedMessages)));
});

t.test('media count by kind and size', async (t) => {
  const data = 'QUJD'.repeat(50_000);
  const image = { type: 'image', source: { type: 'base64', data } };
  t.equal(blockTokens(CLAUDE, image), 1568);
  t.equal(blockTokens(NEW_CLAUDE, { type: 'image', source: { type: 'url', url: 'https://example.com/a.png' } }), 4784);
  t.equal(blockTokens(CLAUDE, { type: 'tool_result', tool_use_id: '1', content: [image] }), 18 + 1568);
  t.equal(blockTokens(CLAUDE, { type: 'document', source: { type: 'base64', data } }), 3 * 3800);
  const picture = (detail) => ({ type: 'image_url', image_url: { url: `data:image/png;base64,${data}`, detail } });
  t.strictSame(
    ['low', 'high', 'constructor'].map((detail) => blockTokens(GPT, picture(detail))),
    [85, 1445, 1445],
  );
  t.equal(blockTokens(GPT, { type: 'input_audio', input_audio: { data } }), 600);

  const file = (mediaType, data) => blockTokens({ ...GEMINI, format: 'ai-sdk' }, { type: 'file', mediaType, data });
  t.equal(file('text/csv', new Uint8Array(3000)), 1000);
  t.equal(file('application/pdf', new Uint8Array(3000)), 258);
  t.equal(file('application/pdf', new URL('https://example.com/a.pdf')), 5 * 258);
  t.equal(file('video/mp4', 'gs://bucket/a.mp4'), 18_000);
  within(t, file('text/plain', { type: 'text', text: 'word '.repeat(5000) }), 5000, 5100);
  within(t, file('text/plain', { type: 'url', url: `data:text/plain;base64,${data}` }), 50_000, 50_100);
  within(
    t,
    blockTokens(RESPONSES, { type: 'input_file', file_data: `data:text/plain;base64,${data}` }),
    50_000,
    50_100,
  );
  within(t, blockTokens(RESPONSES, { type: 'input_audio', audio_url: `data:audio/wav;base64,${data}` }), 600, 601);
  within(t, total(GEMINI, [{ role: 'model', parts: [{ text: 'a', thoughtSignature: data }] }]), 37_500, 37_510);
});

t.test('an image counts by its size, where that can be read', async (t) => {
  const png = (width, height) => {
    const bytes = Buffer.from('89504e470d0a1a0a0000000d4948445200000000000000000802000000', 'hex');
    bytes.writeUInt32BE(width, 16);
    bytes.writeUInt32BE(height, 20);
    return bytes;
  };
  const jpeg = Buffer.concat([
    Buffer.from('ffd8ffe2fff0', 'hex'),
    Buffer.alloc(0xffee),
    Buffer.from('ffc000110801180230030000', 'hex'),
  ]);
  const tokens = (model, image) => blockTokens({ model, format: 'ai-sdk' }, { type: 'image', image });
  for (const image of [
    png(560, 280),
    png(560, 280).toString('base64'),
    `data:image/jpeg;base64,${jpeg.toString('base64')}`,
  ])
    t.equal(tokens('claude-sonnet-4-5', image), 200);
  t.equal(tokens('claude-sonnet-4-5', png(4000, 3000)), 1568);
  t.equal(tokens('claude-sonnet-4-5', jpeg.subarray(0, 100)), 1568, 'a damaged file');
  t.equal(tokens('gpt-4o', png(1024, 1024)), 765);
  t.equal(tokens('gemini-2.5-flash', png(300, 300)), 258);
  t.strictSame(
    [png(1920, 1080), png(4000, 3000), 'https://example.com/a.png'].map((image) => tokens('gpt-5.6', image)),
    [2448, 14_100, 4915],
  );
});

t.test('files and encrypted content in unknown blocks are not counted as text', async (t) => {
  const data = base64Of(40_150);
  within(t, blockTokens(CLAUDE, { type: 'new', inner: [{ url: `data:image/png;base64,${data}` }] }), 1568, 1580);
  within(t, blockTokens(CLAUDE, { type: 'new', data: `iVBORw0K${data}` }), 1568, 1580);
  within(t, blockTokens(CLAUDE, { type: 'document', source: { type: 'text', data: PROSE } }), 380, 450);
  within(t, total(RESPONSES, [{ type: 'compaction', encrypted_content: data }]), 9875, 9900);
  const found = (content) => total(CLAUDE, [user('Hi'), assistant([{ type: 'web_tool_result', content }])]);
  within(t, found([{ type: 'web_search_result', encrypted_content: data }]), 10_000, 10_060);
  within(t, found({ type: 'document', source: { data: `JVBERi${data}` } }), 3800, 3860);
});

t.test('a huge unbroken run is sampled, and not refused', async (t) => {
  const block = base64Of(30_000);
  within(t, textTokens(GPT, `Here: ${block.repeat(25)} ${PROSE}`) / (25 * o200k(block) + o200k(PROSE)), 0.98, 1.03);
  within(t, textTokens(GPT, 'a'.repeat(1_000_000)), 124_000, 127_000);
  within(t, textTokens(GPT, ' '.repeat(300_000)), 2000, 5000);
  t.equal(textTokens(GPT, PROSE.repeat(10)), o200k(PROSE.repeat(10)), 'long ordinary text is exact');
});

t.test('what is remembered for one model does not change the count for another', async (t) => {
  const requests = [GPT, { ...GPT, model: 'gpt-4' }, CLAUDE, NEW_CLAUDE, GEMINI].map((target) => ({
    ...target,
    prompt: PROSE,
    tools: [TOOL],
    outputSchema: TOOL,
    messages: [said(target, `${PROSE} 1234567`)],
  }));
  const [warm, cold] = [createCompiler(), createCompiler({ cacheBytes: 0 })];
  const counts = (compiler) => requests.map((request) => compiler.compile(request).inputTokens);
  const expected = counts(cold);
  for (let round = 0; round < 3; round++) t.strictSame(counts(warm), expected);
});
