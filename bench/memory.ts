import type { Corpus } from './corpus.js';
import { requestsOf, storeOf } from './fixtures.js';
import { NEVER_SEEN } from './prose.js';
import { megabytes, type Rig } from './rig.js';
import { compareStoreSizes } from './store-sizes.js';
import { storedCall, STATE, WORKLOADS } from './workloads.js';
import { bodiesFile, wrk } from './wrk.js';

const DISTINCT = 30_000;

/** Resident memory as each cache fills. */
export function memory(corpus: Corpus): Promise<void> {
  return compareStoreSizes('Resident memory', (rig, appCount, tagCount) => measure(rig, corpus, appCount, tagCount));
}

async function measure(rig: Rig, corpus: Corpus, appCount: number, tagCount: number): Promise<Map<string, string>> {
  const sizes = new Map<string, string>();
  const note = (name: string, field: 'VmRSS' | 'VmHWM' = 'VmRSS'): unknown =>
    sizes.set(name, `${megabytes(rig.service, field)} MB`);
  const store = { ...storeOf(appCount, tagCount), prompts: [storedCall(corpus, 'anthropic')] };
  /** Text is kept from its second sight, so the hard case is to send each request twice. */
  const send = async (name: string, requests: readonly object[]): Promise<void> => {
    const bodies = bodiesFile(requestsOf(requests, store.apps));
    for (let sent = 0; sent < 2 * DISTINCT;) sent += (await wrk(rig, bodies, { seconds: 4, repeats: 2 })).requests;
    note(name);
  };
  const prompts = corpus.prompts().map((text) => ({ prompt: `${NEVER_SEEN} ${text} ${NEVER_SEEN}` }));
  const histories = corpus.prompts().map((text) => ({
    promptRef: { name: 'anthropic' },
    state: STATE,
    messages: text.split('\n\n', 9).map((part) => ({ role: 'user', content: `${NEVER_SEEN} ${part}` })),
  }));

  await rig.service.ok('POST', '/v1/config/apply', store);
  note('after the apply');
  await send('every app warm', corpus.prompts().map(WORKLOADS.raw));
  await send('caches full of prompts', prompts);
  await send('caches full of messages', histories);
  for (const label of ['staging', 'production']) await rig.service.ok('POST', `/v1/config/apply?label=${label}`, store);
  const labelled = (request: object, index: number): object => ({
    ...request,
    label: index % 7 < 3 ? 'staging' : 'production',
  });
  await send('the same, with two labels on every document', [...prompts, ...histories].map(labelled));
  note('at the peak', 'VmHWM');
  return sizes;
}
