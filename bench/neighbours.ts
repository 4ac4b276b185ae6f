import { LIMITS } from '../schemas/limits.js';
import { inAnthropicFormat } from './conversations.js';
import type { Corpus } from './corpus.js';
import { requestsOf, storeOf } from './fixtures.js';
import { longHistory } from './histories.js';
import { NEVER_SEEN, Prose } from './prose.js';
import { printHeader, printRow, rate } from './report.js';
import { withRig } from './rig.js';
import { STATE, storedCall, WORKLOADS } from './workloads.js';
import { bodiesFile, wrk } from './wrk.js';

/** What one client's megabyte requests, back to back, do to 32 other connections on the same core. */
export function neighbours(corpus: Corpus): Promise<void> {
  const fill = (text: string): string => text.slice(0, text.lastIndexOf('\n', LIMITS.textLength));
  const prose = new Prose(5).text(LIMITS.textLength, true);
  const history = inAnthropicFormat(longHistory(corpus, 2500), '');
  const call = { promptRef: { name: 'anthropic' }, state: STATE };
  const unseen = JSON.stringify(history).replace(/"(?:text|content)":"/g, `$&${NEVER_SEEN} `);
  const heavy = {
    none: undefined,
    'a history, whose last message is new': { ...call, messages: [...history, { role: 'user', content: NEVER_SEEN }] },
    'a history, every message new': { ...call, messages: JSON.parse(unseen) as unknown },
    'prose, every line new': { prompt: fill(prose.replace(/\n(?=.)/g, `\n${NEVER_SEEN} `)) },
    'a new template, dense with tags': {
      prompt: fill(`${NEVER_SEEN}\n${'{{#if holderPlan}}{{holderName}}{{/if}} a\n'.repeat(30_000)}`),
      state: STATE,
    },
    'unbroken runs of one letter': { prompt: fill(`${NEVER_SEEN}${'x'.repeat(262_000)}\n`.repeat(4)) },
  };
  return withRig(async (rig) => {
    const store = storeOf(200, 100);
    await rig.service.ok('POST', '/v1/config/apply', { ...store, prompts: [storedCall(corpus, 'anthropic')] });
    const usual = bodiesFile(requestsOf(corpus.prompts().map(WORKLOADS.raw), store.apps));
    await wrk(rig, usual, { seconds: 6 });
    printHeader('Large requests', 'Size', 'Their rate', "Others' rate", "Others' p99");
    for (const [name, body] of Object.entries(heavy)) {
      const [others, big] = await Promise.all([
        wrk(rig, usual, { seconds: 10 }),
        body && wrk(rig, bodiesFile([body]), { seconds: 10, connections: 1 }),
      ]);
      const size = body ? `${(Buffer.byteLength(JSON.stringify(body)) / 1e6).toFixed(1)} MB` : '';
      printRow(name, size, big ? rate(big.perSecond) : '', rate(others.perSecond), `${others.p99Ms.toFixed(1)} ms`);
    }
  });
}
