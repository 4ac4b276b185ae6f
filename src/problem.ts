import { STATUS_CODES } from 'node:http';
import { STATUS_BY_CODE, type ProblemBody, type ProblemCode } from '../schemas/problem.js';

export type FieldPath = (string | number)[];
export type ProblemExtras = Pick<ProblemBody, 'line' | 'column' | 'source' | 'partial' | 'field' | 'errors' | 'tests'>;

/** The one error type. Its message names the cause and the fix. */
export class Problem extends Error {
  override readonly name = 'Problem';

  constructor(
    readonly code: ProblemCode,
    detail: string,
    readonly extras: ProblemExtras = {},
  ) {
    super(detail);
  }

  /** The one that a service answered with, if the body is one. */
  static fromJSON(body: unknown): Problem | undefined {
    const { type: _type, title: _title, status: _status, code, detail, ...extras } = (body ?? {}) as ProblemBody;
    return typeof code === 'string' && typeof detail === 'string' ? new Problem(code, detail, extras) : undefined;
  }

  get status(): number {
    return STATUS_BY_CODE[this.code];
  }

  toJSON(): ProblemBody {
    const { status, code, message, extras } = this;
    return { type: 'about:blank', title: STATUS_CODES[status] ?? '', status, code, detail: message, ...extras };
  }
}

export function invalidField(field: FieldPath, message: string): Problem {
  const path = field.join('.');
  return new Problem('invalid_request', `${path || 'body'}: ${message}`, { field, errors: [{ path, message }] });
}

/** Runs a check on a part of a body, so that its problems point into the whole. */
export function within<Result>(prefix: FieldPath, check: () => Result): Result {
  try {
    return check();
  } catch (error) {
    if (!(error instanceof Problem) || prefix.length === 0) throw error;
    const field = [...prefix, ...(error.extras.field ?? [])];
    const lead = prefix.join('.');
    const errors = error.extras.errors?.map(({ path, message }) => ({
      path: path ? `${lead}.${path}` : lead,
      message,
    }));
    const [first] = errors ?? [];
    const detail = first ? `${first.path}: ${first.message}` : `${lead}: ${error.message}`;
    throw new Problem(error.code, detail, { ...error.extras, field, errors });
  }
}

export function messageOf(error: unknown): string {
  // Node reports a failed connection to a name with several addresses this way, with no message of its own.
  if (error instanceof AggregateError && error.errors.length > 0) return messageOf(error.errors[0]);
  return error instanceof Error ? error.message : String(error);
}
