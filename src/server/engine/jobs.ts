import { VerifyRequest } from '../../../schemas/checks.js';
import { CompileRequest } from '../../../schemas/compile-request.js';
import { readJson } from '../../input/read-json.js';
import { readText } from '../../input/read-text.js';
import type { CacheResult, CachedBlock } from '../../cache/block-cache.js';
import { pinnedPromptOf, type PinnedPrompt } from '../../catalog/read/pinned-prompt.js';
import { compilePlan } from '../../compiler/compile.js';
import type { Configuration } from '../../compiler/configuration.js';
import type { Plan } from '../../compiler/plan/plan.js';
import type { Template } from '../../compiler/template/ast.js';
import { toByteString } from '../../compiler/tokens/chunk.js';
import { lint } from '../../lint/lint.js';
import { verify } from '../../verify/verify.js';
import { jsonBytes, resultJson } from '../fast-path/result-json.js';

/** What to do with a body. Plain data, so that a worker can do it too. */
export type Job =
  | { readonly type: 'compile'; readonly stale: boolean }
  | { readonly type: 'compileText'; readonly chatAppId: string; readonly charset: string }
  | { readonly type: 'lint' | 'verify' };

/** A job's body once it is read, and what it needs from the history. */
export interface Task {
  readonly request: CompileRequest;
  readonly needs: Needs;
}

export interface Needs {
  readonly revision: number | undefined;
  readonly pinned: PinnedPrompt | undefined;
}

export interface Answer<Body = string> {
  /** The HTTP body, as a byte string unless it says otherwise. */
  readonly body: Body;
  readonly compiled?: {
    readonly cache: CacheResult;
    readonly tokens: number;
    readonly revision: number;
    readonly warnings: readonly { code: string }[];
  };
}

export function readTask(job: Job, bytes: Buffer): Task {
  const request: CompileRequest =
    job.type === 'compileText'
      ? { chatAppId: job.chatAppId, prompt: readText(bytes, job.charset), syntax: 'text' }
      : readJson(bytes, job.type === 'verify' ? VerifyRequest : CompileRequest);
  return { request, needs: { revision: request.revision ?? undefined, pinned: pinnedPromptOf(request) } };
}

export function isCheck({ type }: Job): boolean {
  return type === 'lint' || type === 'verify';
}

export function answerCheck({ type }: Job, request: CompileRequest, config: Configuration): Answer {
  return { body: jsonBytes(type === 'lint' ? lint(request, config) : verify(request as VerifyRequest, config)) };
}

export function answerCompile(job: Job, plan: Plan, { block, from: cache }: CachedBlock): Answer {
  const compilation = compilePlan(plan, block);
  const { prompt, tokens, revision, warnings } = compilation.result;
  if (job.type === 'compile') {
    return { body: resultJson(compilation, job.stale), compiled: { cache, tokens, revision, warnings } };
  }
  const all = [...warnings, ...signsOfTemplate(compilation.draft.template)];
  return { body: toByteString(prompt), compiled: { cache, tokens, revision, warnings: all } };
}

/** The plain-text route chooses the syntax for its caller, who may have meant a template. */
function signsOfTemplate(template: Template | undefined): { code: string }[] {
  if (template?.closingTag) return [{ code: 'ambiguous_syntax' }];
  return template?.passedName ? [{ code: 'unresolved_variable' }] : [];
}
