import { createClient, parseReply } from '../src/client/index.js';
import type { Corpus } from './corpus.js';
import { storeOf } from './fixtures.js';
import { interleaved, perSecond, printHeader, printRow, rate, SCALES, timed } from './report.js';
import { withRig } from './rig.js';

const CHUNK = /[^]{1,4}/g;

/** The reply stream, and a client's start. */
export function client(corpus: Corpus): Promise<void> {
  return withRig(async ({ service, url, key }) => {
    printHeader('The client', 'Usual size', 'Ten times');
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
      starts.push(`${await timed(() => started.compile({ chatAppId: 'app0', prompt: 'Hello.' }))} ms`);
      await started.close();
    }
    printRow("a local client's first answer, with 1,000 apps", ...starts);
  });
}

async function drain(parts: AsyncIterator<unknown>): Promise<void> {
  while (!(await parts.next()).done);
}
