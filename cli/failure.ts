import { messageOf, Problem, type FieldPath } from '../src/problem.js';
import { EXIT } from './exit-codes.js';
import { note, oneLine, printJson } from './output/terminal.js';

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
    readonly field?: FieldPath,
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
    const { line, column, field } = error.extras;
    const place = locate(error);
    // A position in the template would only confuse beside the one in the file.
    const message = place?.line ? error.message.replace(`, line ${line}, column ${column}:`, ':') : error.message;
    throw new Failure(error.code, message, EXIT.refused, place, field);
  }
}

/** Prints an error, and returns the exit code for it. */
export function report(error: unknown, json: boolean): number {
  const { code, message, exitCode, place, field } =
    error instanceof Failure ? error : new Failure(error instanceof Problem ? error.code : 'failed', messageOf(error));
  if (json) printJson({ error: { code, message, ...place, field } });
  note(oneLine(`${place ? describePlace(place) : 'promptc'}: ${message}`));
  return exitCode;
}
