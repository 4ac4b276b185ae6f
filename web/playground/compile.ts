import { answerOf, api, ApiError } from '../api/client';
import type { Finding, Schemas } from '../api/types';
import { parseExactly } from '../json';
import { lint } from '../prompt/lint';
import { lookForChanges } from '../state/freshness';

/** One request with its answers, so that nothing on screen mixes two of them. */
export interface Outcome {
  readonly request: Schemas['CompileRequest'];
  readonly findings: readonly Finding[];
  readonly compiled?: Compiled;
  readonly refusal?: ApiError;
}

export type Compiled = Schemas['CompileResult'] & { explain: Schemas['Explanation'] };

export async function compile(request: Schemas['CompileRequest'], signal: AbortSignal): Promise<Outcome> {
  const [findings, answer] = await Promise.all([
    lint(request, signal),
    answerOf(api.POST('/v1/compile', { body: { ...request, explain: true }, parseAs: 'text', signal })).then(
      (text) => ({ compiled: parseExactly(text) as Compiled }),
      (refusal: Error) => (refusal instanceof ApiError ? { refusal } : Promise.reject(refusal)),
    ),
  ]);
  // The labels and versions beside the result should be as new as it is.
  if (request.promptRef) void lookForChanges();
  return { request, findings, ...answer };
}

/** Lint passes over missing values, which depend on the turn. Here the turn is known, so they are marked too. */
export function findingsOf({ findings, refusal }: Outcome, prompt: Schemas['PromptBody']): readonly Finding[] {
  const problem = refusal?.problem;
  if (problem?.code !== 'missing_variable' || !problem.source || findings.some(({ code }) => code === problem.code))
    return findings;
  const { code, detail, line, column, source } = problem;
  const { kind, name = '' } = source;
  const indexIn = (list?: { name: string }[]): number => list?.findIndex((each) => each.name === name) ?? -1;
  const phase = indexIn(prompt.phases);
  const field = {
    prompt: ['prompt'],
    phase: ['phases', phase, prompt.phases?.[phase]?.replace === undefined ? 'append' : 'replace'],
    chat: ['chat', Number(name)],
    turn: ['turn'],
    partial: Object.hasOwn(prompt.partials ?? {}, name) ? ['partials', name] : undefined,
    node: ['workflow', 'nodes', indexIn(prompt.workflow?.nodes), 'template'],
  }[kind];
  return [{ code, severity: 'error', message: detail, line, column, source, field }, ...findings];
}
