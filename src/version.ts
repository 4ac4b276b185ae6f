import { createRequire } from 'node:module';

export const VERSION = (createRequire(import.meta.url)('promptc/package.json') as { version: string }).version;
