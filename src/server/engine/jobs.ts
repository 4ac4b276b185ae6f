import { VerifyRequest, type VerifyReport } from '../../../schemas/checks.js';
import { CompileRequest } from '../../../schemas/compile-request.js';
import type { CompileResult } from '../../../schemas/compile-result.js';
import { PASSED_THROUGH } from '../../../schemas/json.js';
import type { CacheResult, CachedBlock } from '../../cache/block-cache.js';
import { MEMORY } from '../../capacity/memory.js';
import { compileInView } from '../../catalog/read/compile-in-view.js';
import { pinnedPromptOf, type PinnedPrompt } from '../../catalog/read/pinned-prompt.js';
import type { Environment, View } from '../../catalog/read/view.js';
import type { Compiler } from '../../compiler/compile.js';
import type { Plan } from '../../compiler/plan/plan.js';
import { toByteString } from '../../compiler/tokens/byte-string.js';
import { TextStore } from '../../compiler/tokens/text-cache.js';
import { restoreIntegers } from '../../input/long-integers.js';
import { readJson, type Reading } from '../../input/read-json.js';
import { readText } from '../../input/read-text.js';
import { lint } from '../../lint/lint.js';
import { verify } from '../../verify/verify.js';
import { KeptJson } from '../fast-path/kept-json.js';
import { parserWith } from '../fast-path/lookup.js';
import { messageLookup } from '../fast-path/message-lookup.js';
import { promptLookup } from '../fast-path/prompt-lookup.js';
import { jsonByteString, resultJson } from '../fast-path/result-json.js';

/** What to do with a body. Plain data, so that a worker can do it too. */
export type Job =
  | { readonly type: 'compile'; readonly stale: boolean }
  | { readonly type: 'compileText'; readonly charset: string; readonly fields: Partial<CompileRequest> }
  | { readonly type: 'lint' | 'verify' };

/** A job's body once it is read, and which configuration it needs. */
export interface Task {
  readonly request: CompileRequest;
  readonly needs: Needs;
}

export interface Needs extends Environment {
  readonly chatAppId: CompileRequest['chatAppId'];
  readonly revision: number | undefined;
  readonly pinned: PinnedPrompt | undefined;
}

export interface Answer<Body = readonly string[]> {
  /** The HTTP body, as byte strings unless it says otherwise. */
  readonly body: Body;
  readonly compiled?: {
    readonly cache: CacheResult;
    readonly tokens: number;
    readonly revision: number;
    readonly rollout: CompileResult['rollout'];
    readonly warnings: readonly { code: string }[];
  };
}

export function isCheck({ type }: Job): boolean {
  return type === 'lint' || type === 'verify';
}

/** Bytes in, bytes out. The main thread and the worker each have one, around a compiler of their own. */
export class Jobs {
  readonly #known = new TextStore(MEMORY.lookups);
  readonly #keptJson = new KeptJson(MEMORY.keptJson);
  readonly #reading: Reading = {
    parse: parserWith([promptLookup(this.#known), messageLookup(this.#known)]),
    exactFields: PASSED_THROUGH,
  };

  constructor(readonly compiler: Compiler) {}

  read(job: Job, bytes: Buffer): Task {
    const request: CompileRequest =
      job.type === 'compileText'
        ? { ...job.fields, prompt: readText(bytes, job.charset) }
        : readJson(bytes, job.type === 'verify' ? VerifyRequest : CompileRequest, this.#reading);
    const { chatAppId, promptRef, label, rolloutKey, revision } = request;
    const needs = {
      chatAppId,
      promptRef,
      label,
      rolloutKey,
      revision: revision ?? undefined,
      pinned: pinnedPromptOf(request),
    };
    return { request, needs };
  }

  check({ type }: Job, request: CompileRequest, view: View): Answer {
    const { compiler } = this;
    const report =
      type === 'lint'
        ? lint(request, view, compiler)
        : withExactValues(verify(request as VerifyRequest, view, compiler));
    return { body: [jsonByteString(report)] };
  }

  compile(job: Job, view: View, plan: Plan, { block, from: cache }: CachedBlock): Answer {
    const compilation = compileInView(view, plan, this.compiler, block);
    const { prompt, tokens, revision, rollout, warnings } = compilation.result;
    const body = job.type === 'compile' ? resultJson(compilation, job.stale, this.#keptJson) : [toByteString(prompt)];
    return { body, compiled: { cache, tokens, revision, rollout, warnings } };
  }
}

/** A caller in another language reads all the digits of a 64-bit id, so they must be the model's own. */
function withExactValues(report: VerifyReport): VerifyReport {
  for (const part of report.parts) {
    if ('value' in part && /\d{16}/.test(part.content))
      restoreIntegers(part, Buffer.from(`{"value":${part.content.trim()}}`), ['value']);
  }
  return report;
}
