import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ADMIN_KEY, clientOf, type Client } from './client.js';
import { PROMPTC, type Command } from './command.js';
import { Child } from './process.js';

export interface Service extends Client {
  readonly url: string;
  readonly child: Child;
  readonly dataFolder: string;
  readonly remove: () => Promise<void>;
}

export interface ServiceOptions {
  readonly env?: Record<string, string>;
  readonly command?: Command;
}

/** `promptc serve` as a real process on a free port: on an embedded store in a new folder, unless `env` says otherwise. */
export async function startService({
  env = {},
  command = [...PROMPTC, 'serve'],
}: ServiceOptions = {}): Promise<Service> {
  const scratch = mkdtempSync(join(tmpdir(), 'promptc-'));
  // Nothing else is inherited, so a developer's own DATABASE_URL is never touched.
  const settings = {
    PATH: process.env.PATH,
    PORT: '0',
    PROMPTC_ADMIN_KEY: ADMIN_KEY,
    PROMPTC_DATA_DIR: join(scratch, 'data'),
    ...env,
  };
  const child = new Child(command[0], command.slice(1), { env: settings });
  const announced = (): string | undefined => /is listening on (\S+)\n/.exec(child.output)?.[1];
  const remove = async (): Promise<void> => {
    await child.stop();
    rmSync(scratch, { recursive: true, force: true });
  };
  await child
    .waitUntil(() => announced() !== undefined)
    .catch((error: unknown) => remove().then(() => Promise.reject(error)));
  const url = announced() as string;
  const client = clientOf((path, request) => fetch(url + path, { ...request, signal: AbortSignal.timeout(60_000) }));
  return { ...client, url, child, dataFolder: settings.PROMPTC_DATA_DIR, remove };
}
