import type { ProblemCode, TemplateOrigin } from '../../../schemas/problem.js';
import { Problem, type ProblemExtras } from '../../problem.js';
import { quote } from '../../quote.js';
import { positionsIn } from './position.js';

/** What is wrong at an offset, in a text whose owner is not known here. */
export interface Fault {
  readonly code: ProblemCode;
  readonly message: string;
  readonly offset: number;
  readonly extras?: ProblemExtras;
}

/** A parser tells each fault and reads on, so a compile can stop at the first and lint can list them all. */
export type Report = (fault: Fault) => void;

export class TemplateFault extends Error implements Fault {
  constructor(
    readonly code: ProblemCode,
    message: string,
    readonly offset: number,
    readonly extras: ProblemExtras = {},
  ) {
    super(message);
  }
}

export function raise({ code, message, offset, extras }: Fault): never {
  throw new TemplateFault(code, message, offset, extras);
}

export interface Located {
  readonly text: string;
  readonly origin: TemplateOrigin;
  /** Characters that were put in front of each line, and are not the author's. */
  readonly indent?: number;
}

export function describeOrigin({ kind, name }: TemplateOrigin): string {
  if (kind === 'chat') return `chat entry ${name}`;
  return name === undefined ? `the ${kind}` : `${kind} ${quote(name)}`;
}

export function problemAt({ text, origin, indent = 0 }: Located, fault: Fault): Problem {
  const position = positionsIn(text)(fault.offset);
  const { line } = position;
  const column = position.column - indent;
  const detail = `In ${describeOrigin(origin)}, line ${line}, column ${column}: ${fault.message}`;
  return new Problem(fault.code, detail, { line, column, source: origin, ...fault.extras });
}
