import { createRequire } from 'node:module';
import { pathToFileURL } from 'node:url';

const require = createRequire(import.meta.url);
const MANIFEST = require.resolve('promptc/package.json');

export const VERSION = (require(MANIFEST) as { version: string }).version;

/** For what only the build makes, so that it is found from the source too. */
export function builtFile(path: string): URL {
  return new URL(`dist/${path}`, pathToFileURL(MANIFEST));
}
