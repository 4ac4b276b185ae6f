import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { messageOf } from '../src/problem.js';
import { generatedConversations, parseConversations, type Conversations } from './conversations.js';
import { Prose } from './prose.js';

const USUAL_COUNT = 300;

/** The text that the suites send: read from files, or else generated. */
export interface Corpus extends Conversations {
  /** All different. With `scale`, each is that many times as long. */
  prompts(this: void, count?: number, scale?: number): string[];
}

export interface CorpusFiles {
  /** A folder in which each `.md` or `.txt` file is a prompt. */
  readonly prompts?: string;
  readonly conversations?: string;
}

export function corpusOf(files: CorpusFiles): Corpus {
  const conversations =
    read(files.conversations, (file) => parseConversations(textOf(file))) ?? generatedConversations();
  return { ...conversations, prompts: read(files.prompts, promptsIn) ?? generatedPrompts };
}

function read<Value>(path: string | undefined, from: (path: string) => Value): Value | undefined {
  try {
    return path === undefined ? undefined : from(path);
  } catch (error) {
    throw new Error(`${path}: ${messageOf(error)}`, { cause: error });
  }
}

function textOf(file: string): string {
  return new TextDecoder().decode(readFileSync(file));
}

/** Of 0.5 to 8 KB; half of them with characters beyond Latin-1. */
function generatedPrompts(count = USUAL_COUNT, scale = 1): string[] {
  const prose = new Prose(2);
  return Array.from({ length: count }, (_, index) => prose.text(prose.between(500, 8000) * scale, index % 2 === 0));
}

function promptsIn(folder: string): Corpus['prompts'] {
  const texts = readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((file) => /\.(?:md|txt)$/i.test(file))
    .sort()
    .map((file) => asText(textOf(join(folder, file))));
  if (texts.length === 0) throw new Error('there is no .md or .txt file in it');
  return (count = texts.length, scale = 1) =>
    Array.from({ length: count }, (_, index) => {
      const parts = Array.from({ length: scale }, (_part, part) => texts[(index + part) % texts.length]);
      return (index < texts.length ? '' : `Variant ${index}. `) + parts.join('\n\n');
    });
}

/** Real prompts hold the directives of other tools, which neither promptc nor the yardsticks could fill. */
function asText(prompt: string): string {
  return prompt.replace(/\{(?=[{%#])|\}(?=\})/g, '$& ');
}
