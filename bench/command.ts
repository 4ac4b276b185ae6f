import { execFile } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { PROMPTC } from '../harness/command.js';

export const ON_BOTH_CORES = ['taskset', '-c', '0,1', ...PROMPTC] as const;

const scratch = mkdtempSync(join(tmpdir(), 'promptc-bench-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));
let serial = 0;

/** Writes a new file that lasts until the benchmark ends, and returns its path. */
export function scratchFile(extension: string, content: string): string {
  const file = join(scratch, `f${++serial}.${extension}`);
  writeFileSync(file, content);
  return file;
}

/** Throws unless the command succeeds. */
export async function promptc(args: readonly string[], key = ''): Promise<void> {
  const env = { PATH: process.env.PATH, PROMPTC_KEY: key };
  await promisify(execFile)(ON_BOTH_CORES[0], [...ON_BOTH_CORES.slice(1), ...args], { env, maxBuffer: 1 << 28 });
}
