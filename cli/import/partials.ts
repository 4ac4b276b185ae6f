import { readdirSync } from 'node:fs';
import { basename, dirname, join, parse, resolve } from 'node:path';
import { quote } from '../../src/quote.js';
import { fileFailure } from '../failure.js';
import { Unconvertible } from './handlebars-scope.js';
import { parseHandlebars, readPromptFile, type Source } from './handlebars-source.js';
import type { Report } from './report.js';

export function isDotpromptName(path: string): boolean {
  return /\.prompt$/i.test(path);
}

export function isPartialName(path: string): boolean {
  return basename(path).startsWith('_');
}

/** The `_name.prompt` files: those beside a prompt, and else those that were given. */
export class Partials {
  readonly #sources = new Map<string, Promise<Source>>();
  readonly #partialsByFolder = new Map<string, string[]>();

  constructor(
    private readonly given: readonly string[],
    private readonly report: Report,
  ) {}

  find(name: string, promptPath: string): Promise<Source> {
    const isIt = (path: string): boolean => isDotpromptName(path) && parse(path).name === `_${name}`;
    const beside = this.#partialsIn(dirname(promptPath)).filter(isIt);
    const [path, other] = beside.length > 0 ? beside : this.given.filter(isIt);
    if (!path) {
      throw new Unconvertible(
        `There is no partial ${quote(name)}. Give _${name}.prompt too, or put it beside the prompt.`,
      );
    }
    if (other) throw new Unconvertible(`The partial ${quote(name)} is both ${path} and ${other}. Keep one.`);
    const source = this.#sources.get(resolve(path)) ?? this.#read(path);
    this.#sources.set(resolve(path), source);
    return source;
  }

  #partialsIn(folder: string): string[] {
    const paths =
      this.#partialsByFolder.get(folder) ??
      readdirSync(folder)
        .filter(isPartialName)
        .map((file) => join(folder, file));
    this.#partialsByFolder.set(folder, paths);
    return paths;
  }

  async reportUnused(): Promise<void> {
    for (const path of this.given.filter((each) => !this.#sources.has(resolve(each)))) {
      const file = await this.report.attempt(() => readPromptFile(path, this.report));
      if (file) this.report.leaveOut({ file: path }, 'this partial, which no imported prompt includes');
    }
  }

  async #read(path: string): Promise<Source> {
    const file = await readPromptFile(path, this.report);
    if (/^---\s*\n[\w.]+:/.test(file.text)) {
      throw fileFailure(
        { file: path, line: 1, column: 1 },
        "Genkit sends a partial's front matter as text. Remove it.",
      );
    }
    this.report.differs({ file: path }, 'This partial is written out in each prompt that includes it.');
    return parseHandlebars(file, file.text);
  }
}
