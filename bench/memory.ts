import type { Corpus } from './corpus.js';
import { requestsOf, storeOf } from './fixtures.js';
import { NEVER_SEEN } from './prose.js';
import { printHeader, printRow } from './report.js';
import { megabytes, withRig } from './rig.js';
import { bodiesFile, wrk } from './wrk.js';

const STEP = 100_000;

/** Resident memory as distinct prompts go by. Text is cached from its second sight, so one run sends each twice. */
export async function memory(corpus: Corpus): Promise<void> {
  const store = storeOf(200, 100);
  const requests = corpus.prompts().map((text) => ({ prompt: `${NEVER_SEEN} ${text} ${NEVER_SEEN}` }));
  printHeader('Distinct prompts', ...[0, 1, 2, 3, 4].map((steps) => (steps * STEP).toLocaleString('en')));
  for (const repeats of [1, 2]) {
    await withRig(async (rig) => {
      await rig.service.ok('POST', '/v1/config/apply', store);
      const bodies = bodiesFile(requestsOf(requests, store.apps));
      const sizes = [megabytes(rig.service, 'VmRSS')];
      for (let sent = 0; sizes.length <= 4;) {
        sent += (await wrk(rig, bodies, { seconds: 1, repeats })).requests / repeats;
        if (sent >= sizes.length * STEP) sizes.push(megabytes(rig.service, 'VmRSS'));
      }
      printRow(repeats === 1 ? 'each sent once' : 'each sent twice', ...sizes.map((size) => `${size} MB`));
    });
  }
}
