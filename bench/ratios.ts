import { fileURLToPath } from 'node:url';
import { Redis } from 'ioredis';
import { startService, type Service } from '../harness/service.js';
import { compile, configurationOf } from '../src/index.js';
import { promptsOf, requestsOf, storeOf, WORKLOADS, type Store } from './fixtures.js';
import { inTurns, median, printHeader, printRow, rate, ratio } from './report.js';
import { ON_SERVER_CORE, withRig, type Rig } from './rig.js';
import { bodiesFile, wrk } from './wrk.js';

const YARDSTICK = fileURLToPath(new URL('yardstick.js', import.meta.url));

/** promptc against the three yardsticks. */
export function ratios(): Promise<void> {
  return withRig(async (rig) => {
    const store = storeOf(200, 100);
    await rig.service.ok('POST', '/v1/config/apply', store);
    const yardsticks = await startYardsticks(rig, store);

    printHeader('Workload', 'promptc', 'plain', 'counting', 'floor', 'promptc / plain');
    const workloads = Object.entries(WORKLOADS).map(
      ([name, requestOf]) => [name, requestsOf(promptsOf().map(requestOf), store.apps)] as const,
    );
    workloads.push(['raw, 5,000 prompts', requestsOf(promptsOf(5000).map(WORKLOADS.raw), store.apps, 5000)]);
    for (const [name, requests] of workloads) {
      await checkSameAnswers(rig, yardsticks[1] as Service, requests);
      const bodies = bodiesFile(requests);
      const measurements = [rig, ...yardsticks].map(
        ({ url }) =>
          async () =>
            (await wrk({ url, key: rig.key }, bodies, { seconds: 1 })).perSecond,
      );
      const rates = (await inTurns(21, measurements, 5)) as [number[], number[], ...number[][]];
      printRow(name, ...rates.map(median).map(rate), ratio(rates[0], rates[1]));
    }
    for (const yardstick of yardsticks) await yardstick.remove();
  });
}

async function startYardsticks({ env, key }: Rig, store: Store): Promise<Service[]> {
  const config = configurationOf(store);
  const blocks = store.apps.map(
    ({ chatAppId }) => [`yardstick:${chatAppId}`, compile({ chatAppId, prompt: '' }, config).prompt] as const,
  );
  const redis = new Redis(env.REDIS_URL);
  await redis.mset(new Map(blocks));
  redis.disconnect();
  const meanBytes = Math.round(blocks.reduce((sum, [, text]) => sum + JSON.stringify(text).length, 0) / blocks.length);
  const settings = { ...env, KEY: key, BLOCKS_BYTES: `${meanBytes}` };
  return Promise.all(
    ['plain', 'counting', 'floor'].map((design) =>
      startService({ env: settings, command: [...ON_SERVER_CORE, process.execPath, YARDSTICK, design] }),
    ),
  );
}

/** A ratio means nothing unless both sides do the same job. */
async function checkSameAnswers({ service, key }: Rig, counting: Service, requests: readonly object[]): Promise<void> {
  for (const request of requests.slice(0, 300)) {
    const [ours, theirs] = await Promise.all(
      [service, counting].map(
        async ({ ok }) =>
          (await ok('POST', '/v1/compile', request, { authorization: `Bearer ${key}` })) as {
            prompt: string;
            tokens: number;
          },
      ),
    );
    if (ours?.prompt !== theirs?.prompt || ours?.tokens !== theirs?.tokens)
      throw new Error('promptc and the counting yardstick disagree.');
  }
}
