import { fileURLToPath } from 'node:url';
import { Redis } from 'ioredis';
import { startService, type Service } from '../harness/service.js';
import type { CompileResult } from '../schemas/compile-result.js';
import type { Prompt } from '../schemas/documents.js';
import { compile, configurationOf } from '../src/index.js';
import type { Corpus } from './corpus.js';
import { requestsOf, storeOf, type Store } from './fixtures.js';
import { inTurns, median, printHeader, printRow, rate, ratio } from './report.js';
import { ON_SERVER_CORE, withRig, type Rig } from './rig.js';
import { conversationRequests, storedCall, WORKLOADS } from './workloads.js';
import { bodiesFile, wrk } from './wrk.js';

const YARDSTICK = fileURLToPath(new URL('yardstick.js', import.meta.url));
const DESIGNS = ['plain', 'ropes', 'counting', 'floor'] as const;
type Yardsticks = Record<(typeof DESIGNS)[number], Service>;

/** promptc against the yardsticks. */
export function ratios(corpus: Corpus): Promise<void> {
  return withRig(async (rig) => {
    const store = storeOf(200, 100);
    const prompts = [storedCall(corpus, 'openai'), storedCall(corpus, 'anthropic')];
    await rig.service.ok('POST', '/v1/config/apply', { ...store, prompts });
    const yardsticks = await startYardsticks(rig, store, prompts);
    const { plain, ropes, counting, floor } = yardsticks;

    const compare = async (name: string, workload: readonly object[], against = plain): Promise<void> => {
      const requests = requestsOf(workload, store.apps);
      const path = `/v1/compile?more=${await checkSameAnswers(rig, counting, requests)}`;
      const bodies = bodiesFile(requests);
      const measurements = [rig, against, counting, floor].map(({ url }) => async () => {
        const load = url === floor.url ? { seconds: 1, path } : { seconds: 1 };
        return (await wrk({ url, key: rig.key }, bodies, load)).perSecond;
      });
      const rates = (await inTurns(13, measurements, 3)) as [number[], number[], ...number[][]];
      printRow(name, ...rates.map(median).map(rate), ratio(rates[0], rates[1]));
    };
    printHeader('Workload', 'promptc', 'plain', 'counting', 'floor', 'promptc / plain');
    await compare('conversation, OpenAI', conversationRequests(corpus, 'openai'));
    await compare('conversation, Anthropic', conversationRequests(corpus, 'anthropic'));
    await compare('conversation, OpenAI, four messages new', conversationRequests(corpus, 'openai', 4));
    for (const [name, requestOf] of Object.entries(WORKLOADS)) await compare(name, corpus.prompts().map(requestOf));
    await compare('template, mustache.js as it comes', corpus.prompts().map(WORKLOADS.template), ropes);
    await compare('raw, 5,000 prompts', corpus.prompts(5000).map(WORKLOADS.raw));
    for (const yardstick of Object.values(yardsticks)) await yardstick.remove();
  });
}

export async function startYardsticks({ env, key }: Rig, store: Store, prompts: Prompt[]): Promise<Yardsticks> {
  const config = configurationOf(store);
  const blocks = store.apps.map(
    ({ chatAppId }) => [`yardstick:${chatAppId}`, compile({ chatAppId, prompt: '' }, config).prompt] as const,
  );
  const redis = new Redis(env.REDIS_URL);
  await redis.mset(new Map([...blocks, ['yardstick-prompts', JSON.stringify(prompts)]]));
  redis.disconnect();
  const started = DESIGNS.map(async (design) => {
    const command = [...ON_SERVER_CORE, process.execPath, YARDSTICK, design] as const;
    return [design, await startService({ env: { ...env, KEY: key }, command })] as const;
  });
  return Object.fromEntries(await Promise.all(started)) as Yardsticks;
}

/** A ratio means nothing unless both sides do the same job. Returns by how many bytes an answer is longer than its request. */
async function checkSameAnswers(
  { service, key }: Rig,
  counting: Service,
  requests: readonly object[],
): Promise<number> {
  const sample = requests.slice(0, 300);
  const sizeOf = (value: unknown): number => Buffer.byteLength(JSON.stringify(value));
  let added = 0;
  for (const request of sample) {
    const [ours, theirs] = await Promise.all(
      [service, counting].map(
        async ({ ok }) =>
          (await ok('POST', '/v1/compile', request, { authorization: `Bearer ${key}` })) as CompileResult,
      ),
    );
    // The yardsticks have no limit, for which promptc may have to drop a tag.
    if (!ours?.dropped?.length && (ours?.prompt !== theirs?.prompt || ours?.tokens !== theirs?.tokens))
      throw new Error('promptc and the counting yardstick disagree.');
    added += sizeOf(ours) - sizeOf(request);
  }
  return Math.round(added / sample.length);
}
