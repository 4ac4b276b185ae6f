import { answerOf, api, problemOf } from '../api/client';
import type { Schemas } from '../api/types';
import { findingsOfRefusal } from '../editor/marks';

/** One request with its answers, so that nothing on screen mixes two of them. */
export interface Outcome {
  readonly request: Schemas['CompileRequest'];
  readonly findings: readonly Schemas['Finding'][];
  readonly compiled?: Compiled;
  readonly refusal?: Error;
}

export type Compiled = Schemas['CompileResult'] & { explain: Schemas['Explanation'] };

export function lint(body: Schemas['CompileRequest'], signal: AbortSignal): Promise<Schemas['Finding'][]> {
  return answerOf(api.POST('/v1/lint', { body, signal })).then(({ findings }) => findings, findingsOfRefusal);
}

/** Lint passes over missing values, which depend on the turn. Here the turn is known, so they are marked too. */
function missingValue(refusal: Error, { phases, workflow }: Schemas['CompileRequest']): Schemas['Finding'][] {
  const problem = problemOf(refusal);
  if (problem?.code !== 'missing_variable' || !problem.source) return [];
  const { code, detail, line, column, source } = problem;
  const indexIn = (list?: { name: string }[] | null): number =>
    list?.findIndex(({ name }) => name === source.name) ?? -1;
  const field = {
    prompt: ['prompt'],
    phase: ['phases', indexIn(phases)],
    chat: ['chat', Number(source.name)],
    turn: ['turn'],
    partial: ['partials', source.name ?? ''],
    node: ['workflow', 'nodes', indexIn(workflow?.nodes)],
  }[source.kind];
  return [{ code, severity: 'error', message: detail, line, column, source, field }];
}

export async function compile(request: Schemas['CompileRequest'], signal: AbortSignal): Promise<Outcome> {
  const [findings, answer] = await Promise.all([
    lint(request, signal),
    answerOf(api.POST('/v1/compile', { body: { ...request, explain: true }, signal })).then(
      (compiled) => ({ compiled: compiled as Compiled }),
      (refusal: Error) => ({ refusal }),
    ),
  ]);
  if ('refusal' in answer && !findings.some(({ code }) => code === 'missing_variable')) {
    findings.unshift(...missingValue(answer.refusal, request));
  }
  return { request, findings, ...answer };
}
