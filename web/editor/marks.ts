import { problemOf } from '../api/client';
import type { Schemas } from '../api/types';
import type { Mark } from './diagnostics';

type Finding = Schemas['Finding'];

/** The findings in one top-level field of the request, for the editor that holds its value. */
export function marksInField(findings: readonly Finding[], name: string): Mark[] {
  return marksInFields(findings, [name]).map((mark) => ({ ...mark, field: mark.field?.slice(1) }));
}

/** The findings for an editor that holds several fields as one JSON object. */
export function marksInFields(findings: readonly Finding[], names: readonly string[]): Mark[] {
  return findings.filter(({ field, tag }) => tag === undefined && names.includes(String(field?.[0])));
}

/** A request of the wrong shape is refused before it is linted. Its faults are findings all the same. */
export function findingsOfRefusal(error: unknown): Finding[] {
  const problem = problemOf(error);
  if (!problem || problem.status >= 500) throw error;
  const { code, detail, errors, field } = problem;
  if (!errors) return [{ code, severity: 'error', message: detail, field }];
  return errors.map(({ path, message }) => ({
    code,
    severity: 'error',
    message,
    field: path.match(/[^.[\]"]+/g) ?? undefined,
  }));
}
