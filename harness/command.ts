import { extname } from 'node:path';
import { fileURLToPath } from 'node:url';

export type Command = readonly [string, ...string[]];

/** Tests load this file as source, and benchmarks from the build. What either starts is of the same kind. */
const EXTENSION = extname(import.meta.url);
const LOADER = EXTENSION === '.ts' ? [`--import=${import.meta.resolve('@oxc-node/core/register')}`] : [];
/** Those that .taprc gives V8, for processes that live a second or two. */
const SHORT_LIVED = process.execArgv.filter((flag) => /^--(?:liftoff|no-opt|single-threaded|min-semi)/.test(flag));

/** Node, without the hooks that tap puts into every child process, which slow its start by a fifth of a second. */
export const PLAIN_NODE: Command = ['env', '-u', 'NODE_OPTIONS', process.execPath];
export const NODE: Command = [...PLAIN_NODE, ...LOADER];

export const BIN = fileURLToPath(new URL(`../cli/main${EXTENSION}`, import.meta.url));
export const PROMPTC: Command = [...NODE, ...SHORT_LIVED, BIN];
