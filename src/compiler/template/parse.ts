import type { Syntax } from '../../../schemas/prompt-fields.js';
import { TextCache } from '../text/text-cache.js';
import { walk, type Template } from './ast.js';
import { problemAt, TemplateFault, type Located } from './fault.js';
import { parseTemplate } from './parse-template.js';
import { parseText } from './parse-text.js';

const CACHE_BYTES = 32 * 1024 * 1024;

/** Counts the chunks too, since a template keeps its own alive. */
function bytesOf({ text, nodes }: Template): number {
  return 200 + text.length * 6 + [...walk(nodes)].length * 300;
}

const parsed = {
  text: new TextCache(CACHE_BYTES, parseText, bytesOf),
  template: new TextCache(CACHE_BYTES, parseTemplate, bytesOf),
};

/** Returns the template, or throws a problem with the line and column in the author's text. */
export function parse(source: Located, syntax: Syntax): Template {
  try {
    return parsed[syntax].get(source.text);
  } catch (error) {
    throw error instanceof TemplateFault ? problemAt(source, error) : error;
  }
}
