import { localFiles, readLocalFile } from '../src/server/local-files.js';
import { dataFolder } from '../src/server/settings.js';
import { EXIT } from './exit-codes.js';
import { Failure, usageFailure } from './failure.js';

export interface Connection {
  /** Without a slash at the end. */
  readonly url: string;
  readonly key: string;
}

export function findConnection(given: string | undefined, environment: NodeJS.ProcessEnv): Connection {
  const setting = (name: string): string | undefined => environment[name]?.trim() || undefined;
  const folder = dataFolder(environment);
  const files = localFiles(folder);
  const localUrl = (): string | undefined => readLocalFile(files.url);

  const chosen = given ?? setting('PROMPTC_URL') ?? localUrl();
  if (chosen === undefined) {
    const message =
      `No server is running on the data folder ${folder}. Start one with "promptc serve", or give --url or ` +
      'PROMPTC_URL. compile, lint, verify and test also work offline, with --config FILE.';
    throw new Failure('no_server', message, EXIT.server);
  }
  const url = baseUrl(chosen);

  // The admin key of the server in this folder goes to that server alone.
  const localKey = (): string | undefined => {
    const local = localUrl();
    return local && baseUrl(local) === url ? (setting('PROMPTC_ADMIN_KEY') ?? readLocalFile(files.key)) : undefined;
  };
  const key = setting('PROMPTC_KEY') ?? localKey();
  if (!key)
    throw new Failure(
      'no_key',
      `There is no key for ${url}. Set PROMPTC_KEY; the admin key goes only to this folder's own server.`,
      EXIT.server,
    );
  // Otherwise `fetch` would refuse it, in a message that repeats it.
  if (!/^[ -~]+$/.test(key)) throw usageFailure('The key holds characters that no key has. Copy it again.');
  return { url, key };
}

function baseUrl(text: string): string {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (!url || !['http:', 'https:'].includes(url.protocol) || url.username || url.password || url.search) {
    throw usageFailure("The server's URL must look like http://127.0.0.1:3000, with no password or query.");
  }
  return url.origin + url.pathname.replace(/\/+$/, '');
}
