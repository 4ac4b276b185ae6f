// npm run bench [-- suite ...]. Needs Linux, two cores, wrk, Postgres and Redis.
import { execFileSync } from 'node:child_process';
import { availableParallelism, cpus } from 'node:os';
import { findProgram } from '../harness/process.js';
import { memory } from './memory.js';
import { neighbours } from './neighbours.js';
import { ratios } from './ratios.js';
import { scale } from './scale.js';
import { stalls } from './stalls.js';
import { start } from './start.js';
import { width } from './width.js';

const SUITES = new Map(Object.entries({ ratios, width, neighbours, stalls, scale, memory, start }));

function fail(message: string): never {
  console.error(message);
  process.exit(1);
}

const names = process.argv.length > 2 ? process.argv.slice(2) : [...SUITES.keys()];
const suites = names.map(
  (name) => SUITES.get(name) ?? fail(`There is no suite "${name}". Choose from: ${[...SUITES.keys()].join(', ')}.`),
);
for (const program of ['wrk', 'taskset'])
  if (!findProgram(program)) fail(`The benchmark needs ${program}. Install it.`);
if (availableParallelism() < 2) fail('The benchmark needs two cores.');

// Children inherit this, which puts wrk, Postgres and Redis on the core that the server does not use.
execFileSync('taskset', ['-a', '-p', '-c', '1', `${process.pid}`]);
console.log(`${cpus()[0]?.model}, Node ${process.version}`);
for (const suite of suites) await suite();
