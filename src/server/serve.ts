import { rmSync } from 'node:fs';
import type { AddressInfo } from 'node:net';
import { countTokens, DEFAULT_ENCODING } from '../compiler/tokens/tokenizer.js';
import { messageOf } from '../problem.js';
import { banner } from './banner.js';
import { tuneRuntime } from './fast-path/tune-runtime.js';
import type { Api } from './http/api.js';
import { localFiles, writeLocalFile } from './local-files.js';
import { openLog } from './log.js';
import { describeStore, openServer, type ServerOptions } from './open.js';
import { dataFolder, readSettings, type Settings } from './settings.js';
import { stopGracefully } from './stop.js';

const FAILED = 1;

/** Runs the service as this process. What can go wrong at the start is thrown as an error with a one-line message. */
export async function serve(options: ServerOptions): Promise<void> {
  tuneRuntime();
  const settings = readSettings(process.env);
  const folder = dataFolder(process.env);
  const files = localFiles(folder);
  const log = openLog(settings.LOG_LEVEL);
  const { app, catalog, database, adminKey, close } = await openServer(settings, folder, log, options);
  // The first caller should not be the one who waits for the vocabulary to load.
  countTokens('', DEFAULT_ENCODING);

  // While this server still holds the folder's lock, so that it cannot remove the file of the next one.
  if (database.exclusive) app.addHook('onClose', async () => rmSync(files.url, { force: true }));
  const url = await listen(app, settings).catch((error: unknown) => close().then(() => Promise.reject(error)));
  if (database.exclusive) writeLocalFile(files.url, url);

  log.info({ url }, 'listening');
  const stop = stopGracefully(app.server, log, close);
  void database.lost?.then((cause) => {
    const advice = 'No acknowledged write is lost. Mend that, and start promptc again.';
    process.stderr.write(
      `promptc: ${describeStore(settings, folder)} can no longer be used: ${messageOf(cause)}. ${advice}\n`,
    );
    stop(FAILED);
  });

  const keyFile = settings.PROMPTC_ADMIN_KEY ? undefined : files.key;
  const hasDemo = catalog.follower.snapshot.get('app', 'demo') !== undefined;
  const signInKey = process.stderr.isTTY ? adminKey : undefined;
  process.stderr.write(banner({ url, keyFile, hasDemo, askedForDemo: options.demo ?? false, signInKey }));
}

async function listen(app: Api, { HOST: host, PORT: port }: Settings): Promise<string> {
  try {
    await app.listen({ host, port });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EADDRINUSE') {
      throw new Error(`Port ${port} on ${host} is in use. Stop what holds it, or set PORT to another.`);
    }
    throw new Error(`Cannot listen on ${host}:${port} (${messageOf(error)}). Check HOST and PORT.`);
  }
  const reachable = ['0.0.0.0', '::'].includes(host) ? '127.0.0.1' : host;
  return `http://${reachable.includes(':') ? `[${reachable}]` : reachable}:${(app.server.address() as AddressInfo).port}`;
}
