import type { Syntax } from '../../../schemas/prompt-fields.js';
import { COST, spend } from '../../capacity/effort.js';
import { uncutPassage, type Passages } from '../tokens/passage.js';
import { bytesWithJson, type TextStore } from '../tokens/text-cache.js';
import { walk, type Template } from './ast.js';
import { problemAt, raise, TemplateFault, type Located, type Report } from './fault.js';
import { parsePython } from './parse-python.js';
import { parseTemplate } from './parse-template.js';
import { parseText } from './parse-text.js';
import type { PassageOf } from './stretch.js';

/** Counts the chunks too, since a template keeps its own alive. */
function bytesOf({ text, nodes }: Template): number {
  return 200 + bytesWithJson(text) + [...walk(nodes)].length * 400;
}

type Parser = (text: string, passageOf: PassageOf, report: Report) => Template;

const PARSERS: Record<Syntax, Parser> = { text: parseText, template: parseTemplate, python: parsePython };

/** Returns the template, or throws a problem with the line and column of a fault in the author's text. */
export type Parse = (source: Located, syntax: Syntax) => Template;

export function cachingParser(texts: TextStore, passages: Passages): Parse {
  const cacheFor = (syntax: Syntax): ((text: string) => Template) =>
    texts.cache((text) => PARSERS[syntax](text, passages.of, raise), bytesOf);
  const caches = { text: cacheFor('text'), template: cacheFor('template'), python: cacheFor('python') };
  return (source, syntax) => locating(source, caches[syntax]);
}

/** Throws what parsing would, and keeps nothing. */
export function checkSyntax(source: Located, syntax: Syntax): void {
  locating(source, (text) => PARSERS[syntax](text, uncutPassage, raise));
}

/** Reports every fault, and returns what can be read around them. */
export function parseLeniently(source: Located, syntax: Syntax, report: Report): Template {
  return locating(source, (text) => PARSERS[syntax](text, uncutPassage, report));
}

function locating(source: Located, read: (text: string) => Template): Template {
  spend(source.text.length * COST.readCharacter);
  try {
    return read(source.text);
  } catch (error) {
    throw error instanceof TemplateFault ? problemAt(source, error) : error;
  }
}
