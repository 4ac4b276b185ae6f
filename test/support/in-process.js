import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pino } from 'pino';
import { ADMIN_KEY, clientOf } from '../../harness/client.ts';
import { openServer } from '../../src/server/open.ts';
import { readSettings } from '../../src/server/settings.ts';

/** Each request asks Postgres, so a write need not wait for anyone. test/faults/ has the real lease. */
const NO_LEASE = { trustMs: 0, writerWaitMs: 0 };

/** The service in this process, called through `inject`. Its store is embedded and new, unless `env` names one. */
export async function inProcess(t, { env = {}, logLevel = 'info', ...options } = {}) {
  const scratch = mkdtempSync(join(tmpdir(), 'promptc-'));
  let log = '';
  const { app, catalog, database, close } = await openServer(
    readSettings({ PROMPTC_ADMIN_KEY: ADMIN_KEY, ...env }),
    env.PROMPTC_DATA_DIR ?? join(scratch, 'data'),
    pino({ level: logLevel }, { write: (line) => (log += line) }),
    { lease: NO_LEASE, ...options },
  );
  let closing;
  const stop = () => (closing ??= close());
  t.teardown(() => stop().finally(() => rmSync(scratch, { recursive: true })));

  const client = clientOf(async (url, { method, headers, body }) => {
    const reply = await app.inject({ method, url, headers, payload: body });
    const hasBody = method !== 'HEAD' && reply.statusCode !== 204;
    return new Response(hasBody ? reply.rawPayload : null, { status: reply.statusCode, headers: reply.headers });
  });
  /** For the few checks that need a socket. Gives the URL. */
  const listen = () => app.listen({ host: '127.0.0.1', port: 0 });
  return { ...client, app, catalog, database, listen, stop, log: () => log };
}
