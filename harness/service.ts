import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Child } from './process.js';

export const BIN = fileURLToPath(new URL('../cli/main.js', import.meta.url));
export const ADMIN_KEY = 'throwaway-admin-key-0123456789';

export interface Reply {
  readonly status: number;
  readonly headers: Headers;
  /** Parsed, if it is JSON. */
  readonly body: unknown;
}

export interface Service {
  readonly url: string;
  readonly child: Child;
  readonly dataFolder: string;
  /** With the admin key. A string or bytes go as they are, and anything else as JSON. */
  readonly call: (method: string, path: string, body?: unknown, headers?: Record<string, string>) => Promise<Reply>;
  /** The body of an answer that must be a success. */
  readonly ok: (...call: Parameters<Service['call']>) => Promise<unknown>;
  readonly remove: () => Promise<void>;
}

export interface ServiceOptions {
  readonly env?: Record<string, string>;
  readonly command?: readonly [string, ...string[]];
}

/** The built `promptc serve` as a real process on a free port: on an embedded store in a new folder, unless `env` says otherwise. */
export async function startService({
  env = {},
  command = [process.execPath, BIN, 'serve'],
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

  const call: Service['call'] = async (method, path, body, headers = {}) => {
    const reply = await fetch(url + path, {
      method,
      headers: {
        authorization: `Bearer ${ADMIN_KEY}`,
        ...(body !== undefined && { 'content-type': 'application/json' }),
        ...headers,
      },
      body: typeof body === 'string' || body instanceof Uint8Array ? body : JSON.stringify(body),
      signal: AbortSignal.timeout(60_000),
    });
    const text = await reply.text();
    const isJson = text !== '' && reply.headers.get('content-type')?.includes('json');
    return { status: reply.status, headers: reply.headers, body: isJson ? (JSON.parse(text) as unknown) : text };
  };
  const ok: Service['ok'] = async (...parameters) => {
    const { status, body } = await call(...parameters);
    if (status >= 300) throw new Error(`${parameters[0]} ${parameters[1]} answered ${status}: ${JSON.stringify(body)}`);
    return body;
  };
  return { url, child, dataFolder: settings.PROMPTC_DATA_DIR, call, ok, remove };
}
