import { messageOf, Problem, type ProblemExtras } from '../src/problem.js';
import { EXIT } from './exit-codes.js';
import { note, oneLine, printJson } from './output/terminal.js';
import { testLine } from './output/tests.js';

export interface Place {
  readonly file: string;
  readonly line?: number;
  readonly column?: number;
}

export function describePlace({ file, line, column }: Place): string {
  return line === undefined ? file : `${file}:${line}:${column}`;
}

/** What ends a command. Its message names the cause and the fix. */
export class Failure extends Error {
  constructor(
    readonly code: string,
    message: string,
    readonly exitCode: number = EXIT.refused,
    readonly place?: Place,
    readonly extras: ProblemExtras = {},
  ) {
    super(message);
  }
}

export function usageFailure(message: string): Failure {
  return new Failure('usage', message, EXIT.usage);
}

export function fileFailure(place: Place, message: string): Failure {
  return new Failure('invalid_file', message, EXIT.refused, place);
}

/** Runs `work`. A problem that it meets is reported at the place in the user's files that `locate` finds for it. */
export async function locating<Result>(
  locate: (problem: Problem) => Place | undefined,
  work: () => Result | Promise<Result>,
): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    const { line, column } = error.extras;
    const place = locate(error);
    // A position in the template would only confuse beside the one in the file.
    const message = place?.line ? error.message.replace(`, line ${line}, column ${column}:`, ':') : error.message;
    throw new Failure(error.code, message, EXIT.refused, place, error.extras);
  }
}

/** Prints an error, and returns the exit code for it. */
export function report(error: unknown, json: boolean): number {
  const { code, message, exitCode, place, extras } = failureOf(error);
  const { field, tests } = extras;
  if (json) printJson({ error: { code, message, ...place, field, tests } });
  note(oneLine(`${place ? describePlace(place) : 'promptc'}: ${message}`));
  const failed = tests?.filter(({ ok }) => !ok) ?? [];
  // The message tells of the first.
  if (failed.length > 1) for (const test of failed) note(testLine(test));
  return exitCode;
}

function failureOf(error: unknown): Failure {
  if (error instanceof Problem) return new Failure(error.code, error.message, EXIT.refused, undefined, error.extras);
  return error instanceof Failure ? error : new Failure('failed', messageOf(error));
}
