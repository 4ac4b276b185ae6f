import type { VerifyRequest } from '../../schemas/checks.js';
import type { CompileRequest } from '../../schemas/compile-request.js';
import { compilePlan, type Compilation } from '../compiler/compile.js';
import type { Configuration } from '../compiler/configuration.js';
import type { Effort } from '../compiler/effort.js';
import { planCompile } from '../compiler/plan.js';
import type { Template } from '../compiler/template/ast.js';
import { toByteString } from '../compiler/text/chunk.js';
import { lint } from '../lint/lint.js';
import { verify } from '../verify/verify.js';
import { jsonBytes, resultJson } from './result-json.js';

export interface CompileJob {
  readonly type: 'compile';
  readonly request: CompileRequest;
  readonly as: 'json' | 'text';
  readonly stale: boolean;
}
export type CheckJob =
  | { readonly type: 'lint'; readonly request: CompileRequest }
  | { readonly type: 'verify'; readonly request: VerifyRequest };

/** Plain data, so that either thread can do it. */
export type Job = CompileJob | CheckJob;

export interface Answer {
  /** The HTTP body, as a byte string. */
  readonly body: string;
  readonly compiled?: {
    readonly tokens: number;
    readonly revision: number;
    readonly warnings: readonly { code: string }[];
  };
}

export function runJob(job: Job, config: Configuration, lintEffort?: Effort): Answer {
  if (job.type === 'compile') return answerOf(compilePlan(planCompile(job.request, config)), job);
  return { body: jsonBytes(job.type === 'lint' ? lint(job.request, config, lintEffort) : verify(job.request, config)) };
}

export function answerOf(compilation: Compilation, { as, stale }: CompileJob): Answer {
  const { prompt, tokens, revision, warnings } = compilation.result;
  if (as === 'json') return { body: resultJson(compilation, stale), compiled: { tokens, revision, warnings } };
  const all = [...warnings, ...signsOfTemplate(compilation.draft.template)];
  return { body: toByteString(prompt), compiled: { tokens, revision, warnings: all } };
}

/** The plain-text route chooses the syntax for its caller, who may have meant a template. */
function signsOfTemplate(template: Template | undefined): { code: string }[] {
  if (template?.closingTag) return [{ code: 'ambiguous_syntax' }];
  return template?.passedName ? [{ code: 'unresolved_variable' }] : [];
}
