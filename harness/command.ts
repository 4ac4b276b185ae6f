import { extname } from 'node:path';
import { fileURLToPath } from 'node:url';

export type Command = readonly [string, ...string[]];

/** Tests load this file as source, and benchmarks from the build. What either starts is of the same kind. */
const EXTENSION = extname(import.meta.url);
/** As in .taprc. */
const TEST_FLAGS =
  EXTENSION === '.ts' ? [`--import=${import.meta.resolve('@oxc-node/core/register')}`, '--liftoff-only'] : [];

/** Node, without the hooks that tap puts into every child process, which slow its start by a fifth of a second. */
export const PLAIN_NODE: Command = ['env', '-u', 'NODE_OPTIONS', process.execPath];
export const NODE: Command = [...PLAIN_NODE, ...TEST_FLAGS];

export const BIN = fileURLToPath(new URL(`../cli/main${EXTENSION}`, import.meta.url));
export const PROMPTC: Command = [...NODE, BIN];
