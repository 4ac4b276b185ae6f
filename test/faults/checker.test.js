import { fileURLToPath } from 'node:url';
import t from 'tap';
import { NODE } from '../../harness/command.ts';
import { FreshnessCheck } from '../../harness/freshness.ts';
import { Ledger } from '../../harness/ledger.ts';
import { until } from '../../harness/process.ts';
import { needsServers, postgres } from '../support/servers.js';
import { fleet } from './support.js';

t.test('without the lease wait, the checker finds old reads', needsServers, async (t) => {
  const command = [...NODE, fileURLToPath(new URL('no-lease-wait.js', import.meta.url))];
  const replicas = await fleet(t, 2, { command, env: { DATABASE_URL: (await postgres(t)).url } });
  const check = await FreshnessCheck.start(replicas);
  const found = () => check.violations.some(({ kind }) => kind === 'old read');
  await until('The checker found no old read.', found).finally(() => check.stop());
  t.ok(found());
});

t.test('the ledger', async (t) => {
  const history = [
    { revision: 5, value: 2 },
    { revision: 3, value: 1 },
  ];
  const violations = (act, stored = history) => {
    const found = [];
    const ledger = new Ledger('c', ({ kind }) => found.push(kind));
    const acknowledge = (value, revision) => [ledger.acknowledge(value), ledger.reach(revision)];
    acknowledge(1, 3);
    act({ acknowledge, begin: () => ledger.beginRead() });
    ledger.audit(stored);
    return [...new Set(found)];
  };
  const reading = (value, revision, stale = false) => ({ values: [value, value, value], revision, stale });
  const readAfterSecondWrite = (answer, stored) =>
    violations(({ acknowledge, begin }) => [acknowledge(2, 5), begin()(answer)], stored);

  t.strictSame(readAfterSecondWrite(reading(2, 5)), [], 'passes a fresh read');
  t.strictSame(readAfterSecondWrite(reading(1, 3, true)), [], 'passes an old read that says so');
  t.strictSame(readAfterSecondWrite(reading(1, 3)), ['old read']);
  t.strictSame(readAfterSecondWrite({ ...reading(2, 5), values: [2, 2, 1] }), ['mixed read']);
  t.strictSame(readAfterSecondWrite({ ...reading(2, 5), values: [2] }), ['mixed read'], 'finds a missing block');
  t.strictSame(readAfterSecondWrite(reading(1, 5, true)), ['mixed read'], 'finds old text under a new revision');
  t.strictSame(readAfterSecondWrite(reading(1, 3, true), history.slice(1)), ['lost write']);
  const overwritten = [{ revision: 6, value: 1 }, ...history];
  t.strictSame(readAfterSecondWrite(reading(2, 5), overwritten), ['lost write'], 'finds a late write that undid one');
  const repeated = [{ revision: 6, value: 2 }, ...history];
  t.strictSame(readAfterSecondWrite(reading(2, 5), repeated), ['lost write'], 'finds a write that was stored twice');
  const rolling = [{ revision: 6, value: 2, candidate: 3 }, ...history];
  const onSide = (rollout, values) => readAfterSecondWrite({ ...reading(0, 6), rollout, values }, rolling);
  t.strictSame(
    [onSide('candidate', [3, 3, 3]), onSide('stable', [2, 2, 2])],
    [[], []],
    'passes each side of a rollout',
  );
  t.strictSame(onSide('candidate', [3, 2, 3]), ['mixed read'], 'finds two sides in one answer');
  t.strictSame(onSide('stable', [3, 3, 3]), ['mixed read'], 'finds a candidate that calls itself stable');
  t.strictSame(onSide(undefined, [2, 2, 2]), ['mixed read'], 'finds a rollout that goes untold');
  const overlapping = violations(({ acknowledge, begin }) => {
    const end = begin();
    acknowledge(2, 5);
    end(reading(1, 3));
  });
  t.strictSame(overlapping, [], 'passes a read that began before the acknowledgement');
});
