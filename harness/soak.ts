// `npm run soak`: the freshness check at full pace, first undisturbed and then through every fault in turn.
import { cpus } from 'node:os';
import { Command, InvalidArgumentError } from 'commander';
import { endure, FAULTS, type Rig } from './faults.js';
import { Fleet } from './fleet.js';
import { FreshnessCheck } from './freshness.js';
import { startPostgres } from './postgres.js';
import { startRedis } from './redis.js';

const REPLICAS = 3;
const SHOWN_VIOLATIONS = 20;

function count(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('It must be a whole number, 1 or more.');
  return Number(text);
}

const goal = new Command('npm run soak --')
  .option('--reads <count>', 'go on until this many compiles were checked', count, 100_000)
  .option('--writes <count>', 'time this many writes before the faults begin', count, 200)
  .parse()
  .opts<{ reads: number; writes: number }>();

function latency(times: readonly number[]): string {
  const sorted = times.toSorted((a, b) => a - b);
  const at = (share: number): string => `${sorted[Math.ceil(share * sorted.length) - 1]?.toFixed(0)} ms`;
  return `median ${at(0.5)}, p99 ${at(0.99)}, longest ${at(1)} (${sorted.length} writes)`;
}

async function soak(rig: Rig): Promise<void> {
  const { figures, violations } = rig.check;
  const startedAt = performance.now();
  while (figures.writeMs.length < goal.writes) await rig.check.progress(1);
  const undisturbed = figures.writeMs.length;
  let faults = 0;
  do {
    for (const fault of FAULTS) {
      await endure(rig, fault);
      console.error(`${++faults}. ${fault.name}: ${figures.reads} reads, ${violations.length} violations so far`);
    }
  } while (figures.reads < goal.reads && violations.length === 0);
  await rig.check.stop();

  const lines = {
    Machine: `${cpus().length} x ${cpus()[0]?.model}, Node ${process.version}`,
    Run: `${REPLICAS} replicas, ${faults} faults, ${((performance.now() - startedAt) / 1000).toFixed(0)} s`,
    Reads: `${figures.reads} checked, ${figures.staleReads} of them marked stale and ${figures.candidateReads} of a candidate`,
    Writes: `${figures.writeMs.length} acknowledged, ${figures.refusedWrites} tries refused or cut off`,
    'Write latency, no faults': latency(figures.writeMs.slice(0, undisturbed)),
    'Write latency, with faults': latency(figures.writeMs.slice(undisturbed)),
    Violations: violations.length,
  };
  for (const [name, value] of Object.entries(lines)) console.log(`${name.padEnd(28)}${value}`);
  for (const { kind, detail } of violations.slice(0, SHOWN_VIOLATIONS)) console.log(`  ${kind}: ${detail}`);
}

// An exit ends the servers too, which death by a signal would not.
for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => process.exit(1));

const [postgres, redis] = await Promise.all([startPostgres(), startRedis()]);
const fleet = await Fleet.start(REPLICAS, {
  env: { DATABASE_URL: postgres.url, REDIS_URL: redis.url, LOG_LEVEL: 'warn' },
});
try {
  const check = await FreshnessCheck.start(fleet, { readersPerReplica: 4, readPauseMs: 0 });
  await soak({ postgres, redis, fleet, check });
  process.exitCode = check.violations.length > 0 ? 1 : 0;
} finally {
  await fleet.remove();
  await Promise.all([postgres.remove(), redis.remove()]);
}
