export interface HeavyRequest {
  readonly name: string;
  readonly method: 'POST' | 'PUT';
  readonly path: string;
  /** JSON that differs by round, so that no cache has seen it. */
  readonly body: (round: number) => string;
}

const times = <Item>(count: number, make: (index: number) => Item): Item[] =>
  Array.from({ length: count }, (_, index) => make(index));
const keyed = (count: number, value: unknown, round: number): object =>
  Object.fromEntries(times(count, (index) => [`${round}${index.toString(36)}`, value]));

/** Characters from a range, in an order that the tokenizer has no words for. */
function noise(count: number, first: number, range: number, round: number): string {
  let state = round + count;
  return times(count, () => String.fromCharCode(first + ((state = (state * 48_271) % 2_147_483_647) % range))).join('');
}
const cjk = (count: number, round: number): string => noise(count, 0x4e00, 3000, round);
const spaced = (text: string, every: number, gap: string): string =>
  text.replace(new RegExp(`.{${every}}`, 'g'), `$&${gap}`);
const when = (condition: unknown, count = 1): object[] =>
  times(count, (index) => ({ name: `p${index}`, append: 'x', when: condition }));

const on =
  (method: HeavyRequest['method'], path: string) =>
  (name: string, make: (round: number) => object | string): HeavyRequest => ({
    name,
    method,
    path,
    body: (round) => {
      const body = make(round);
      return typeof body === 'string' ? body : JSON.stringify(body);
    },
  });
const [compile, lint, verify] = [on('POST', '/v1/compile'), on('POST', '/v1/lint'), on('POST', '/v1/verify')];
const [store, apply] = [on('PUT', '/v1/prompts/heavy'), on('POST', '/v1/config/apply')];
const release = on('POST', '/v1/config/apply?label=heavy');

/** Requests within the limits that each take much work or memory, in as many different ways as are known. */
export const HEAVY_REQUESTS: readonly HeavyRequest[] = [
  compile('1,000 `contains` phases over 8,000 numbers', () => ({
    prompt: '',
    state: { a: times(8000, (index) => 1000.5 + index) },
    phases: when({ a: { contains: 1 } }, 1000),
  })),
  compile('300 `contains` phases over 5,000 numbers', () => ({
    prompt: '',
    state: { a: times(5000, (index) => 1000.5 + index) },
    phases: when({ a: { contains: 1 } }, 300),
  })),
  compile('120,000 unbroken CJK characters', (round) => ({ prompt: cjk(120_000, round) })),
  compile('80,000 CJK characters in sentences', (round) => ({ prompt: spaced(cjk(80_000, round), 30, '。') })),
  compile('200 KB of random words', (round) => ({ prompt: spaced(noise(190_000, 97, 26, round), 15, ' ') })),
  compile('5,000 values in a template', (round) => ({ prompt: `${round}${'{{a}} '.repeat(5000)}`, state: { a: 1 } })),
  compile('30,000 single braces', (round) => ({ prompt: `${round}${'{a} '.repeat(30_000)}`, state: {} })),
  compile('24,000 single braces in code', (round) => ({ prompt: `${round}${'`{a}`'.repeat(24_000)}`, state: {} })),
  compile('a loop over 10,000 kinds of item', (round) => ({
    prompt: '{{#each l}}{{a}}{{/each}}',
    state: { a: round, l: times(10_000, (index) => ({ [`k${index}`]: 1 })) },
  })),
  compile('25,000 Python escapes', (round) => ({ prompt: `${round}${'{{}} '.repeat(25_000)}`, syntax: 'python' })),
  compile('loops that print 4 MB, explained', (round) => ({
    prompt: '{{#l}}{{#l}}{{a}}{{/l}}{{/l}}',
    state: { l: times(60, String), a: `${round} ${'some words '.repeat(100)}` },
    explain: true,
  })),
  compile('a value with 40,000 closing tags', (round) => ({
    prompt: '<a>{{a}}</a>',
    state: { a: `${round}${'</a> '.repeat(40_000)}` },
  })),
  compile('a budget over 1,000 instructions', (round) => ({
    prompt: '{{#instructions}}{{text}}\n{{/instructions}}',
    instructions: times(1000, (index) => ({
      name: `i${index}`,
      text: `Rule ${round} ${index}. `.repeat(8),
      priority: index,
    })),
    maxTokens: 100,
  })),
  compile('3,000 faulty tests', (round) => ({ prompt: '', phases: when(keyed(3000, { id: 1 }, round)) })),
  compile('3,000 misspelled fields', () => ({ prompt: '', instructions: times(3000, () => ({ nme: 1, txt: 1 })) })),
  compile('130,000 faulty `in` items', () => ({
    prompt: '',
    phases: when({ a: { in: times(130_000, () => ({ id: 1 })) } }),
  })),
  compile('25,000 state keys', (round) => ({ prompt: '', state: keyed(25_000, 1, round) })),
  compile('100,000 state keys', (round) => ({ prompt: '', state: keyed(100_000, 1, round) })),
  compile('a history of 1.8 MB in CJK', (round) => ({
    prompt: '',
    messages: times(200, (index) => ({ role: 'user', content: spaced(cjk(2900, round + index), 50, '\n') })),
  })),
  compile('a counted history of 300 KB in CJK', (round) => ({
    prompt: '',
    model: 'claude-sonnet-4-5',
    format: 'anthropic',
    messages: times(35, (index) => ({ role: 'user', content: spaced(cjk(2900, round + index), 50, '\n') })),
  })),
  compile('10,000 turns, cut and marked', (round) => ({
    prompt: '',
    model: 'claude-sonnet-4-5',
    format: 'anthropic',
    turn: 'Now.',
    maxInputTokens: 40_000,
    messages: times(20_001, (index) => ({ role: index % 2 ? 'assistant' : 'user', content: `${round} ${index}` })),
  })),
  compile('20,000 messages whose lengths mislead the lookup', (round) => ({
    prompt: '',
    messages: times(20_000, (index) => ({ role: 'user', content: '', x: index % 3 ? undefined : [{}, { round }, {}] })),
  })),
  compile('200 KB of new numbers and signs', (round) => ({ prompt: noise(200_000, 33, 32, round), syntax: 'text' })),
  compile('1,000 chat entries that join', (round) => ({
    model: 'claude-sonnet-4-5',
    format: 'anthropic',
    chat: times(1000, (index) => ({ role: 'user', content: `Example ${round} ${index}.` })),
    explain: true,
  })),
  compile('1,000 tools of 20 arguments', (round) => ({
    prompt: '',
    model: 'gpt-4o',
    tools: times(1000, (index) => ({
      name: `t${index}`,
      parameters: { type: 'object', properties: keyed(20, { type: 'string' }, round + index) },
    })),
  })),
  compile('a tool result of 900 KB in one run', (round) => ({
    prompt: '',
    model: 'gpt-4o',
    messages: [{ role: 'tool', tool_call_id: '1', content: noise(900_000, 97, 26, round) }],
  })),
  compile('1.2 million state keys', (round) => ({ prompt: '', state: keyed(1_200_000, 1, round) })),
  compile('a 15 MB image beside a 19-digit integer', () => {
    const content = `[{"type":"image","id":1234567890123456789,"source":{"data":"${'QUJD'.repeat(3_750_000)}"}}]`;
    return `{"prompt":"","format":"anthropic","messages":[{"role":"user","content":${content}}]}`;
  }),
  compile('5 million empty objects', () => `{"prompt":"","state":{"a":[${'{},'.repeat(5_500_000)}{}]}}`),
  compile(
    '8 million nested lists',
    () => `{"prompt":"","state":{"a":${'['.repeat(8_000_000)}${']'.repeat(8_000_000)}}}`,
  ),
  lint('lint 88 KB of `{{a}}`', (round) => ({ prompt: `${round}${'{{a}}'.repeat(17_600)}`, state: {} })),
  lint('lint 20,000 lost braces', (round) => ({ prompt: `${round}${'{{a} '.repeat(20_000)}`, state: {} })),
  lint('lint 40,000 lines', (round) => ({ prompt: `${round}${'`a`\n'.repeat(40_000)}` })),
  lint('lint 1,000 phases', (round) => ({
    prompt: '',
    phases: times(1000, (index) => ({ name: `p${index}`, replace: `${round} {{a}}`, when: { a: { gt: -index } } })),
  })),
  verify('verify 20,000 tags', () => ({
    reply: '<chart>{</chart>'.repeat(20_000),
    features: { tags: { tagsEnabled: [{ scope: 'builtin', tag: 'chart' }] } },
  })),
  verify('verify 100,000 fences', () => ({
    reply: times(
      100_000,
      (index) => `${'~'.repeat(3 + (index < 500 ? 500 - index : 0))}${index < 500 ? 'a' : ''}\n`,
    ).join(''),
  })),
  verify('verify 1 MB against an output schema', (round) => ({
    reply: JSON.stringify(times(100_000, (id) => ({ id: id % 10 }))),
    outputSchema: { title: `${round}`, items: { required: ['id'] } },
  })),
  store('store 1 MB of `{{a}}`', (round) => ({ prompt: `${round}${'{{a}}'.repeat(200_000)}` })),
  store('store 100,000 defaults', (round) => ({ prompt: '', defaults: keyed(100_000, 1, round) })),
  store('store 1.2 million defaults', (round) => ({ prompt: '', defaults: keyed(1_200_000, 1, round) })),
  apply('apply a tag of 250,000 CJK characters', (round) => ({
    tags: [{ scope: 'heavy', tag: 'cjk', llmInstructionsMd: cjk(250_000, round) }],
    apps: [
      {
        chatAppId: 'heavy',
        features: {
          agentInstructionAssistance: { enabled: true, includeInstructionsForTags: true },
          tags: { tagsEnabled: [{ scope: 'heavy', tag: 'cjk' }] },
        },
      },
    ],
  })),
  apply('apply 15 prompts of 1 MB', (round) => ({
    prompts: times(15, (index) => ({
      name: `long${index}`,
      prompt: `${round} ${index} ${'Some words.\n'.repeat(80_000)}`,
    })),
  })),
  release('release 10,000 apps', (round) => ({
    apps: times(10_000, (index) => ({ chatAppId: `released${index}`, title: `Round ${round}` })),
  })),
  release('release 1,000 prompts with a partial and 10 tests each', (round) => ({
    prompts: [
      { name: 'shared', prompt: `Round ${round}.` },
      ...times(1000, (index) => ({
        name: `tested${index}`,
        prompt: `${index} {{> shared}} {{a}}`,
        tests: times(10, (a) => ({ name: `t${a}`, request: { state: { a } } })),
      })),
    ],
  })),
  apply('apply 10,000 apps', (round) => ({
    apps: times(10_000, (index) => ({ chatAppId: `many${index}`, title: `Round ${round}` })),
  })),
];
