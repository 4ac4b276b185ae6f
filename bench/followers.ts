import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { createClient, type Client } from '../src/client/index.js';
import type { Corpus } from './corpus.js';
import { storeOf } from './fixtures.js';
import { printHeader, printRow, timed } from './report.js';
import { megabytes, withRig, type Rig } from './rig.js';
import { templateOf } from './workloads.js';

const CLIENTS = 1000;
const IDLE_MS = 25_000;
const TICK_MS = 10;

/** What a thousand clients that follow the feed cost a replica. They all run in this process. */
export async function followers(corpus: Corpus): Promise<void> {
  const columns = [
    await withRig((rig) => measure(rig, corpus, false)),
    await withRig((rig) => measure(rig, corpus, true)),
  ];
  printHeader('1,000 clients', 'Default', 'Local');
  for (const name of columns[0]?.keys() ?? []) printRow(name, ...columns.map((column) => column.get(name) ?? ''));
}

async function measure({ service, url, key }: Rig, corpus: Corpus, local: boolean): Promise<Map<string, string>> {
  const results = new Map<string, string>();
  const prompts = corpus.prompts(10).map((text, index) => ({ name: `p${index}`, prompt: templateOf(text) }));
  await service.ok('POST', '/v1/config/apply', { ...storeOf(20, 20), prompts });
  const cpuMs = (): number => {
    const fields = readFileSync(`/proc/${service.child.process.pid}/stat`, 'utf8').split(' ');
    return (Number(fields[13]) + Number(fields[14])) * TICK_MS;
  };
  const cpuDuring = async (work: () => Promise<unknown>): Promise<number> => {
    const before = cpuMs();
    await work();
    return cpuMs() - before;
  };
  const share = async (): Promise<string> =>
    `${((100 * (await cpuDuring(() => sleep(IDLE_MS)))) / IDLE_MS).toFixed(1)}%`;

  await sleep(3000);
  results.set('of a core, with no client', await share());
  const [clients, sizeBefore] = [[] as Client[], megabytes(service, 'VmRSS')];
  const start = (): Promise<void> => {
    while (clients.length < CLIENTS) clients.push(createClient({ url, key, local }));
    return sleep(10_000);
  };
  results.set('CPU, as all start at once', `${await cpuDuring(start)} ms`);
  results.set('of a core, while nothing changes', await share());
  results.set('memory added', `${megabytes(service, 'VmRSS') - sizeBefore} MB`);
  const write = (): Promise<unknown> => service.ok('PUT', '/v1/prompts/p0', { prompt: 'New.' }).then(() => sleep(2000));
  results.set('CPU, for a write', `${await cpuDuring(write)} ms`);
  results.set('the stop', `${await timed(() => service.child.stop())} ms`);
  await Promise.all(clients.map(({ close }) => close()));
  return results;
}
