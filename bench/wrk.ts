import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { scratchFile } from './command.js';

let serial = 0;

export interface Target {
  readonly url: string;
  readonly key: string;
}

export interface Load {
  readonly seconds: number;
  readonly path?: string;
  readonly connections?: number;
  /** How many times in a row each request is sent. */
  readonly repeats?: number;
}

export interface Measurement {
  readonly requests: number;
  readonly perSecond: number;
  readonly p99Ms: number;
}

/** Writes the bodies where wrk can read them, and returns the file. */
export function bodiesFile(bodies: readonly object[]): string {
  return scratchFile('jsonl', bodies.map((body) => `${JSON.stringify(body)}\n`).join(''));
}

/** Throws unless every answer was a success. */
export async function wrk(
  { url, key }: Target,
  bodies: string,
  { seconds, path = '/v1/compile', connections = 32, repeats = 1 }: Load,
): Promise<Measurement> {
  const headers = ['-H', `Authorization: Bearer ${key}`, '-H', 'Content-Type: application/json'];
  const shape = ['-t1', `-c${connections}`, `-d${seconds}s`, '--timeout', '20s', '-s', 'bench/requests.lua'];
  const { stdout } = await promisify(execFile)('wrk', [
    ...shape,
    ...headers,
    url + path,
    '--',
    bodies,
    `${++serial}`,
    `${repeats}`,
  ]);
  const result = JSON.parse(stdout.slice(stdout.indexOf('RESULT ') + 'RESULT '.length)) as Measurement & {
    seconds: number;
    failed: number;
  };
  if (result.failed > 0 || result.requests === 0)
    throw new Error(`${result.failed} requests to ${path} failed:\n${stdout}`);
  return { requests: result.requests, perSecond: result.requests / result.seconds, p99Ms: result.p99Ms };
}
