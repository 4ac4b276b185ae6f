import type { Corpus } from './corpus.js';
import { requestsOf, storeOf, type Store } from './fixtures.js';
import { interleaved, inTurns, median, printHeader, printRow, rate, ratio, timed } from './report.js';
import { megabytes, withRig, type Rig } from './rig.js';
import { WORKLOADS } from './workloads.js';
import { bodiesFile, wrk } from './wrk.js';

/** A store of 10,000 apps and 1,000 tags, against one of 200 and 100. */
export function scale(corpus: Corpus): Promise<void> {
  const [small, large] = [storeOf(200, 100), storeOf(10_000, 1000)];
  const apply = ({ service }: Rig, store: Store): Promise<number> =>
    timed(() => service.ok('POST', '/v1/config/apply', store));
  const warmRate = (rig: Rig, { apps }: Store): (() => Promise<number>) => {
    const bodies = bodiesFile(requestsOf(corpus.prompts().map(WORKLOADS.raw), apps, 10_000));
    return async () => (await wrk(rig, bodies, { seconds: 2 })).perSecond;
  };

  return withRig((smallRig) =>
    withRig(async (rig) => {
      printHeader('Large store', 'Result');
      await apply(smallRig, small);
      printRow('apply 1,000 apps and 100 tags', `${await withRig((other) => apply(other, storeOf(1000, 100)))} ms`);
      printRow('apply 10,000 apps and 1,000 tags', `${await apply(rig, large)} ms`);
      printRow('apply them again, unchanged', `${await apply(rig, large)} ms`);
      const measurements = [warmRate(smallRig, small), warmRate(rig, large)];
      const [few, many] = (await inTurns(15, measurements, 6)) as [number[], number[]];
      printRow('raw, 200 apps', rate(median(few)));
      printRow('raw, 10,000 apps', `${rate(median(many))}, ${ratio(many, few)}`);
      printRow('memory, all apps warm', `${megabytes(rig.service, 'VmRSS')} MB`);
      const prompts = bodiesFile(requestsOf(corpus.prompts(20_000).map(WORKLOADS.raw), small.apps, 20_000));
      const overflowing = async (): Promise<number> => (await wrk(smallRig, prompts, { seconds: 4 })).perSecond;
      printRow('raw, 200 apps and 20,000 prompts', (await interleaved(3, [overflowing], 5)).map(rate).join(''));
      let version = 0;
      const change = (): Promise<unknown> =>
        rig.service.ok('PUT', '/v1/tags/bench/everywhere', {
          usageMode: 'global',
          llmInstructionsMd: `Version ${++version}.`,
        });
      printRow('change a global tag', `${(await interleaved(5, [() => timed(change)])).join('')} ms`);
    }),
  );
}
