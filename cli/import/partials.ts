import { existsSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { quote } from '../../src/quote.js';
import { fileFailure } from '../failure.js';
import { Unconvertible } from './handlebars-scope.js';
import { parseHandlebars, readPromptFile, type Source } from './handlebars-source.js';
import type { Report } from './report.js';

export function isPartialName(path: string): boolean {
  return basename(path).startsWith('_');
}

/** The `_name.prompt` files: those that were given, and those beside a prompt. */
export class Partials {
  readonly #sources = new Map<string, Promise<Source>>();

  constructor(
    private readonly given: readonly string[],
    private readonly report: Report,
  ) {}

  find(name: string, promptPath: string): Promise<Source> {
    const fileName = `_${name}.prompt`;
    const beside = join(dirname(promptPath), fileName);
    const given = this.given.filter((path) => basename(path) === fileName);
    const path = given.length === 1 ? given[0] : basename(beside) === fileName && existsSync(beside) && beside;
    if (!path) {
      throw new Unconvertible(
        given.length > 1
          ? `The partial ${quote(name)} is in ${given.join(' and ')}. Give only one of them.`
          : `There is no partial ${quote(name)}. Give ${fileName} too, or put it beside the prompt.`,
      );
    }
    const source = this.#sources.get(resolve(path)) ?? this.#read(path);
    this.#sources.set(resolve(path), source);
    return source;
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
