import type { ProblemCode, TemplateOrigin } from '../../../schemas/problem.js';
import { Problem, type ProblemExtras } from '../../problem.js';
import { quote } from '../../quote.js';
import { positionsIn } from './position.js';

/** What the parser throws. It knows an offset, but not whose text it is reading. */
export class TemplateFault extends Error {
  constructor(
    readonly code: ProblemCode,
    message: string,
    readonly offset: number,
    readonly extras: ProblemExtras = {},
  ) {
    super(message);
  }
}

export interface Located {
  readonly text: string;
  readonly origin: TemplateOrigin;
  /** Characters that were put in front of each line, and are not the author's. */
  readonly indent?: number;
}

export function describeOrigin({ kind, name }: TemplateOrigin): string {
  return name === undefined ? `the ${kind}` : `${kind} ${quote(name)}`;
}

export function problemAt({ text, origin, indent = 0 }: Located, fault: TemplateFault): Problem {
  const position = positionsIn(text)(fault.offset);
  const { line } = position;
  const column = position.column - indent;
  const detail = `In ${describeOrigin(origin)}, line ${line}, column ${column}: ${fault.message}`;
  return new Problem(fault.code, detail, { line, column, source: origin, ...fault.extras });
}
