import { codeIn } from '../compiler/markdown/code.js';
import { memoize } from '../memoize.js';
import type { Place } from './finding.js';

/** Finds a place's Markdown code once for all rules. */
export const codeOf = memoize(({ text }: Place) => codeIn(text));
