import { messageOf, Problem } from '../problem.js';

export type Functions = Record<string, (...parameters: never[]) => unknown>;

export interface Call {
  readonly id: number;
  readonly name: string;
  readonly parameters: unknown[];
}

/** Copying an error as it is would lose its class and its code. */
export type Failure =
  | { readonly problem: ConstructorParameters<typeof Problem> }
  | { readonly error: { message: string; stack?: string; code?: unknown } };

/** A failure without an id says why the other side is ending. */
export type Reply = ({ readonly result: unknown } | Failure) & { readonly id?: number };

export function failureOf(error: unknown): Failure {
  if (error instanceof Problem) return { problem: [error.code, error.message, error.extras] };
  const { stack, code } = error as NodeJS.ErrnoException;
  return { error: { message: messageOf(error), stack, code } };
}

export function errorOf(failure: Failure): Error {
  return 'problem' in failure ? new Problem(...failure.problem) : Object.assign(new Error(), failure.error);
}
