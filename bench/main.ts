// `npm run bench`. All suites but `bill` need Linux, two cores, wrk, Postgres and Redis.
import { execFileSync } from 'node:child_process';
import { availableParallelism, cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { findProgram } from '../harness/process.js';
import { messageOf } from '../src/problem.js';
import { bill } from './bill.js';
import { client } from './client.js';
import { commands } from './commands.js';
import { corpusOf, type Corpus } from './corpus.js';
import { followers } from './followers.js';
import { interfaces } from './interfaces.js';
import { memory } from './memory.js';
import { neighbours } from './neighbours.js';
import { ratios } from './ratios.js';
import { releases } from './releases.js';
import { rivals } from './rivals.js';
import { scale } from './scale.js';
import { stalls } from './stalls.js';
import { start } from './start.js';
import { width } from './width.js';

const TIMED = {
  ratios,
  width,
  interfaces,
  rivals,
  commands,
  client,
  neighbours,
  stalls,
  scale,
  releases,
  followers,
  memory,
  start,
};
const SUITES = new Map<string, (corpus: Corpus) => unknown>(Object.entries({ bill, ...TIMED }));

function fail(message: string): never {
  console.error(`${message}\nUsage: npm run bench -- [SUITE...] [--prompts FOLDER] [--conversations FILE]`);
  process.exit(1);
}

function readArguments(): { corpus: Corpus; positionals: string[] } {
  try {
    const options = { prompts: { type: 'string' }, conversations: { type: 'string' } } as const;
    const { values, positionals } = parseArgs({ options, allowPositionals: true });
    return { corpus: corpusOf(values), positionals };
  } catch (error) {
    return fail(messageOf(error));
  }
}

const { corpus, positionals } = readArguments();
const names = positionals.length > 0 ? positionals : [...SUITES.keys()];
const suites = names.map(
  (name) => SUITES.get(name) ?? fail(`There is no suite "${name}". Choose from: ${[...SUITES.keys()].join(', ')}.`),
);
if (names.some((name) => name in TIMED)) {
  for (const program of ['wrk', 'taskset'])
    if (!findProgram(program)) fail(`The benchmark needs ${program}. Install it.`);
  if (availableParallelism() < 2) fail('The benchmark needs two cores.');

  // Children inherit this, which puts wrk, Postgres and Redis on the core that the server does not use.
  execFileSync('taskset', ['-a', '-p', '-c', '1', `${process.pid}`]);
  console.log(`${cpus()[0]?.model}, Node ${process.version}`);
}
for (const suite of suites) await suite(corpus);
