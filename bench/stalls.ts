import { once } from 'node:events';
import { request, type IncomingMessage } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { ADMIN_KEY } from '../harness/client.js';
import { HEAVY_REQUESTS } from '../harness/heavy-requests.js';
import { median, printHeader, printRow } from './report.js';
import { withRig } from './rig.js';

const ROUNDS = 3;

/** The longest that a small request waits while one heavy request is served, on the same core. */
export function stalls(): Promise<void> {
  return withRig(async ({ url }) => {
    // The answer is thrown away unread, so that this process never keeps the probe waiting itself.
    const send = async (method: string, path: string, body?: Buffer): Promise<number | undefined> => {
      const headers = { authorization: `Bearer ${ADMIN_KEY}`, 'content-type': 'application/json' };
      const [answer] = (await once(request(url + path, { method, headers }).end(body), 'response')) as [
        IncomingMessage,
      ];
      await once(answer.resume(), 'end');
      return answer.statusCode;
    };
    printHeader('Request', 'Size', 'Answer', 'Takes', "Others' longest wait");
    for (const { name, method, path, body } of HEAVY_REQUESTS) {
      const [times, waits]: [number[], number[]] = [[], []];
      let [size, status]: [number, number?] = [0];
      for (let round = 0; round < ROUNDS; round++) {
        const bytes = Buffer.from(body(round));
        await sleep(100);
        const startedAt = performance.now();
        let [longest, answered] = [0, false];
        const heavy = send(method, path, bytes).finally(() => (answered = true));
        while (!answered) {
          const askedAt = performance.now();
          await send('GET', '/healthz');
          longest = Math.max(longest, performance.now() - askedAt);
          await sleep(1);
        }
        [size, status] = [bytes.length, await heavy];
        times.push(performance.now() - startedAt);
        waits.push(longest);
      }
      const kilobytes = `${Math.ceil(size / 1000).toLocaleString('en')} KB`;
      printRow(name, kilobytes, `${status}`, ...[times, waits].map((values) => `${Math.round(median(values))} ms`));
    }
  });
}
