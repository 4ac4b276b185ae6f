import type { CompileRequest } from '../schemas/compile-request.js';
import { createClient, parseReply } from '../src/client/index.js';
import { compile, configurationOf } from '../src/index.js';
import type { Corpus } from './corpus.js';
import { storeOf } from './fixtures.js';
import { interleaved, printHeader, printRow, rate, timed } from './report.js';
import { withRig } from './rig.js';
import { STATE, templateOf } from './workloads.js';

const SCALES = [1, 10];
const PROMPTS = 20;
const ROUND_MS = 500;
const CHUNK = /[^]{1,4}/g;

/** One call after the other, through the client and the library; a client's start; and the reply stream. */
export function client(corpus: Corpus): Promise<void> {
  return withRig(async ({ service, url, key }) => {
    const { tools, conversations } = corpus;
    const history = conversations.flat().map((message) => ({ ...message }));
    const prompts = SCALES.flatMap((scale) =>
      corpus.prompts(PROMPTS, scale).map((text, index) => ({ name: `p${scale}-${index}`, prompt: templateOf(text) })),
    );
    const calls = prompts
      .slice(0, PROMPTS)
      .map((prompt) => ({ ...prompt, name: `c${prompt.name}`, model: 'gpt-5', tools }));
    const bundle = { ...storeOf(200, 100), prompts: [...prompts, ...calls] };
    await service.ok('POST', '/v1/config/apply', bundle);

    const config = configurationOf(bundle);
    const [asking, local] = [createClient({ url, key }), createClient({ url, key, local: true })];
    const ways = [asking.compile, local.compile, (request: CompileRequest) => compile(request, config)];
    const stored = (name: string, turn: number): CompileRequest => ({
      chatAppId: `app${turn % 200}`,
      promptRef: { name: `${name}-${turn % PROMPTS}` },
      state: STATE,
    });
    printHeader('Through', 'Client', 'Local client', 'Library');
    for (const scale of SCALES) {
      const messages = history.slice(
        0,
        history.findIndex(({ role }, index) => index >= 50 * scale && role === 'assistant'),
      );
      for (const [name, requestOf] of Object.entries({
        [`a stored template, at ${scale}x`]: (turn: number) => stored(`p${scale}`, turn),
        [`a stored call, ${50 * scale} messages`]: (turn: number) => ({ ...stored('cp1', turn), messages }),
      })) {
        const measurements = ways.map((way) => () => perSecond((turn) => way(requestOf(turn))));
        printRow(name, ...(await interleaved(5, measurements, 3)).map(rate));
      }
    }
    await Promise.all([asking.close(), local.close()]);

    printHeader('Else', 'Usual size', 'Ten times');
    const replies = SCALES.map(
      (scale) =>
        `<answer>${corpus.prompts(1, scale).join().replaceAll('\n\n##', '<download>{"url":"a"}</download>$&')}</answer>`.match(
          CHUNK,
        ) ?? [],
    );
    const streams = replies.map(
      (chunks) => async () => chunks.length * (await perSecond(() => drain(parseReply(chunks)))),
    );
    printRow('parseReply, chunks of 4 characters', ...(await interleaved(5, streams)).map(rate));

    const starts: string[] = [];
    for (const scale of SCALES) {
      await service.ok('POST', '/v1/config/apply', storeOf(1000 * scale, 100 * scale));
      const started = createClient({ url, key, local: true });
      starts.push(`${await timed(() => started.compile(stored('p1', 0)))} ms`);
      await started.close();
    }
    printRow("a local client's first answer, with 1,000 apps", ...starts);
  });
}

async function perSecond(call: (turn: number) => unknown): Promise<number> {
  let turns = 0;
  const start = performance.now();
  while (performance.now() - start < ROUND_MS) await call(turns++);
  return (1000 * turns) / (performance.now() - start);
}

async function drain(parts: AsyncIterator<unknown>): Promise<void> {
  while (!(await parts.next()).done);
}
