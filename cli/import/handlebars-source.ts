import Handlebars from 'handlebars';
import { positionsIn } from '../../src/compiler/template/position.js';
import { messageOf } from '../../src/problem.js';
import { fileFailure, type Place } from '../failure.js';
import { readTextFile, type TextFile } from '../input/text-file.js';
import type { Report } from './report.js';

export interface Source {
  /** Handlebars has taken out the white space that it does not print. */
  readonly program: hbs.AST.Program;
  readonly placeOf: (node: hbs.AST.Node) => Place;
}

/** A checkout's line ends are no part of the prompt. */
export async function readPromptFile(path: string, report: Report): Promise<TextFile> {
  const { name, text } = await readTextFile(path);
  if (text.includes('\r')) report.differs({ file: name }, 'Its line ends are imported as LF.');
  return { name, text: text.replace(/\r\n?/g, '\n') };
}

/** `template` is the end of the file, or all of it. */
export function parseHandlebars({ name, text }: TextFile, template: string): Source {
  const start = positionsIn(text)(text.lastIndexOf(template));
  const placeAt = ({ line, column }: hbs.AST.Position): Place => ({
    file: name,
    line: start.line + line - 1,
    column: column + (line === 1 ? start.column : 1),
  });
  try {
    return { program: Handlebars.parse(template), placeOf: ({ loc }) => placeAt(loc.start) };
  } catch (error) {
    // The parser's own errors give their line only in words, above an excerpt and the tokens that it expected.
    const [first = '', , , expected] = messageOf(error).split('\n');
    const { lineNumber = Number(/line (\d+)/.exec(first)?.[1] ?? 1), column = 0 } =
      error as Partial<Handlebars.Exception>;
    const cause = expected ?? first.replace(/ - \d+:\d+$|^.* on line \d+\. |\.$/g, '');
    const advice = 'Close each tag and block, or write \\{{ for braces that are text.';
    throw fileFailure(placeAt({ line: lineNumber, column }), `Not valid Handlebars: ${cause}. ${advice}`);
  }
}
