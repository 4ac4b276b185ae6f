import type { Finding } from '../../schemas/checks.js';
import type { TemplateOrigin } from '../../schemas/problem.js';
import { describeOrigin, type Fault } from '../compiler/template/fault.js';
import { positionsIn } from '../compiler/template/position.js';
import { Problem, type FieldPath } from '../problem.js';

/** A text that an author wrote, and where it is kept. */
export interface Place {
  readonly text: string;
  readonly origin?: TemplateOrigin;
  readonly field?: FieldPath;
  readonly tag?: string;
  /** For messages, where there is no origin. */
  readonly label?: string;
}

/** A rule stops after this many findings. */
export const MOST_PER_RULE = 50;

export type Where = Omit<Finding, 'code' | 'severity' | 'message'>;

export function at({ text, origin, field, tag }: Place, offset?: number): Where {
  return {
    ...(offset !== undefined && positionsIn(text)(offset)),
    ...(origin && { source: origin }),
    ...(field && { field }),
    ...(tag && { tag }),
  };
}

export function describePlace({ origin, label = '' }: Place): string {
  return origin ? describeOrigin(origin) : label;
}

/** The result, or the problem that was thrown in its place. */
export function attempt<Result>(work: () => Result): Result | Problem {
  try {
    return work();
  } catch (error) {
    if (error instanceof Problem) return error;
    throw error;
  }
}

/** A finding has its position in fields, so the message does not repeat it. */
export function findingOf({ code, message, extras }: Problem, field = extras.field): Finding {
  const { line, column, source } = extras;
  const lead = source ? `In ${describeOrigin(source)}, line ${line}, column ${column}: ` : '';
  return {
    code,
    severity: 'error',
    message: source ? asSentence(message.slice(lead.length)) : message,
    ...(source && { line, column, source }),
    ...(field && { field }),
  };
}

export function faultFinding(place: Place, { code, message, offset }: Fault): Finding {
  return { code, severity: 'error', message: asSentence(message), ...at(place, offset) };
}

function asSentence(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** Whether one of the findings is at this place already. */
export function isAmong(findings: readonly Finding[], { line, column, source }: Where): boolean {
  return findings.some(
    (other) =>
      other.line === line &&
      other.column === column &&
      other.source?.kind === source?.kind &&
      other.source?.name === source?.name,
  );
}
