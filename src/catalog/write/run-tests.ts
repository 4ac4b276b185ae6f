import type { PromptRef } from '../../../schemas/compile-request.js';
import type { TestResult } from '../../../schemas/problem.js';
import type { Expectation, PromptTest, TestReport, TestRequest } from '../../../schemas/tests.js';
import type { Compiler } from '../../compiler/compile.js';
import type { Plan } from '../../compiler/plan/plan.js';
import { findStored } from '../../compiler/plan/stored-prompt.js';
import type { Draft } from '../../compiler/render/draft.js';
import { attempt } from '../../lint/finding.js';
import { Problem } from '../../problem.js';
import { quote } from '../../quote.js';
import type { Snapshot } from '../read/snapshot.js';
import type { View } from '../read/view.js';
import { viewsOf } from './shifts.js';
import type { Trial } from './trials.js';
import type { Outcome } from './verdict.js';

/** The tests of one prompt, or of all that the view serves. */
export function runTests({ promptRef }: TestRequest, view: View, compiler: Compiler): TestReport {
  const { label } = view;
  const refs: PromptRef[] = promptRef ? [promptRef] : view.promptNames().map((name) => ({ name }));
  if (refs.length === 0 && label !== undefined) {
    throw new Problem('unknown_prompt', `No prompt has the label "${label}". Check its spelling.`);
  }
  const tests = refs.flatMap((ref) => {
    const { body, version } = findStored(ref, label, view);
    return (body.tests ?? []).map((test): TestResult => {
      const message = failureOf(test, ref, view, compiler);
      return {
        prompt: ref.name,
        name: test.name,
        ok: message === undefined,
        ...(message && { message }),
        version,
        ...(label && { label }),
      };
    });
  });
  return { ok: tests.every(({ ok }) => ok), tests };
}

export function runTrial(trial: Trial, old: Snapshot, next: Snapshot, compiler: Compiler): Outcome {
  const { callers, prompt: name, of, index } = trial;
  const [before, after] = viewsOf(callers, old, next);
  const written = (of === 'outgoing' ? before : after).version('prompt', name)?.body.tests?.[index] as PromptTest;
  const test = of === 'outgoing' ? { ...written, expect: undefined } : written;

  const failure = failureOf(test, { name }, after, compiler);
  if (failure === undefined) return {};
  const message = of === 'outgoing' ? `It stands for the callers of version ${trial.version}. ${failure}` : failure;
  const failedBefore = of !== 'incoming' && failureOf(test, { name }, before, compiler) !== undefined;
  return failedBefore ? { message, failedBefore } : { message };
}

function failureOf(
  { request, expect = {} }: PromptTest,
  promptRef: PromptRef,
  view: View,
  compiler: Compiler,
): string | undefined {
  const outcome = attempt(() => {
    const plan = compiler.plan({ ...request, promptRef, label: view.label }, view);
    return { plan, draft: compiler.compile(plan).draft };
  });
  if (outcome instanceof Problem) {
    const { code, message } = outcome;
    if (code === expect.error) return undefined;
    return `The compile fails with ${code}${expect.error ? `, not ${expect.error}` : ''}: ${message}`;
  }
  if (expect.error) return `The compile succeeds, and should fail with ${expect.error}.`;
  const [first] = unmet(expect, outcome);
  return first;
}

function* unmet(
  { contains = [], excludes = [], phases, maxTokens }: Expectation,
  { plan, draft }: { plan: Plan; draft: Draft },
): Generator<string> {
  const { tools, outputSchema } = plan.call?.parameters ?? {};
  const written = [...draft.messages.map(({ text }) => text), ...textsIn([tools, outputSchema])];
  const holds = (wanted: string): boolean => written.some((text) => text.includes(wanted));
  for (const text of contains) if (!holds(text)) yield `The text lacks ${quote(text)}.`;
  for (const text of excludes) if (holds(text)) yield `The text holds ${quote(text)}.`;

  const applied = draft.phases.map(({ name }) => name);
  const list = (names: readonly string[]): string => `[${[...new Set(names)].sort().map(quote).join(', ')}]`;
  if (phases && (phases.some((name) => !applied.includes(name)) || applied.some((name) => !phases.includes(name)))) {
    yield `The phases are ${list(applied)}, not ${list(phases)}.`;
  }
  if (draft.tokens > (maxTokens ?? Infinity)) yield `The text has ${draft.tokens} tokens, and may have ${maxTokens}.`;
}

/** The keys and strings of some JSON, as they are and not escaped. */
function textsIn(value: unknown): string[] {
  if (typeof value !== 'object' || value === null) return typeof value === 'string' ? [value] : [];
  return Array.isArray(value)
    ? value.flatMap(textsIn)
    : Object.entries(value).flatMap(([key, item]) => [key, ...textsIn(item)]);
}
