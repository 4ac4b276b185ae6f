import type { Syntax } from '../../../schemas/prompt-fields.js';
import { COST, spend } from '../../capacity/effort.js';
import { bytesWithJson, TextCache } from '../tokens/text-cache.js';
import { walk, type Template } from './ast.js';
import { problemAt, TemplateFault, type Located } from './fault.js';
import { parseTemplate } from './parse-template.js';
import { parseText } from './parse-text.js';

/** Counts the chunks too, since a template keeps its own alive. */
function bytesOf({ text, nodes }: Template): number {
  return 200 + bytesWithJson(text) + [...walk(nodes)].length * 400;
}

const parsed = {
  text: new TextCache(parseText, bytesOf),
  template: new TextCache(parseTemplate, bytesOf),
};

/** Returns the template, or throws a problem with the line and column in the author's text. */
export function parse(source: Located, syntax: Syntax): Template {
  spend(source.text.length * COST.readCharacter);
  try {
    return parsed[syntax].get(source.text);
  } catch (error) {
    throw error instanceof TemplateFault ? problemAt(source, error) : error;
  }
}
