import { deepmergeCustom } from 'deepmerge-ts';
import type { CompileRequest } from '../../schemas/compile-request.js';
import type { CompileResult } from '../../schemas/compile-result.js';
import { askedBy, stepAfter, toolsOf, type Step } from '../compiler/formats/ai-sdk-step.js';
import type { Eventually } from '../eventually.js';
import { Problem } from '../problem.js';

const merge = deepmergeCustom({ mergeArrays: false });

/** The history and its format are the SDK's. */
export type StepRequest = Omit<CompileRequest, 'messages' | 'format'>;

export interface MiddlewareOptions {
  /** Gets each step's answer, with its `revision`, `warnings` and `stale`. */
  readonly onCompile?: (answer: CompileResult) => void;
}

/** Fits `wrapLanguageModel` in versions 6 and 7 of the Vercel AI SDK. */
export interface Middleware {
  readonly specificationVersion: 'v3';
  readonly transformParams: <Params extends object>(step: {
    params: Params;
    model: { readonly modelId: string };
  }) => Promise<Params>;
}

export function middlewareOf(
  compile: (request: CompileRequest) => Promise<CompileResult>,
  given: StepRequest | (() => Eventually<StepRequest>),
  { onCompile }: MiddlewareOptions = {},
): Middleware {
  return {
    specificationVersion: 'v3',
    async transformParams({ params, model }) {
      const step = params as unknown as Step;
      const own = typeof given === 'function' ? await given() : given;
      const { settings, providerOptions, outputSchema, ...asked } = askedBy(step);
      const answer = await withTools(compile, toolsOf(step), {
        ...own,
        ...asked,
        model: own.model ?? model.modelId,
        outputSchema: outputSchema ?? own.outputSchema,
        settings: merge(own.settings ?? {}, settings),
        providerOptions: merge(own.providerOptions ?? {}, providerOptions) as CompileRequest['providerOptions'],
      });
      onCompile?.(answer);
      return stepAfter(step, answer) as unknown as typeof params;
    },
  };
}

/** The SDK's tools stand in where the prompt has none, so that they are counted, and phases can narrow them. */
async function withTools(
  compile: (request: CompileRequest) => Promise<CompileResult>,
  tools: CompileRequest['tools'],
  request: CompileRequest,
): Promise<CompileResult> {
  if (request.tools || !tools?.length) return compile(request);
  if (request.promptRef) {
    const stored = await compile(request).catch((error: unknown) => {
      if (!(error instanceof Problem && error.code === 'unknown_tool')) throw error;
    });
    if (stored?.tools) return stored;
  }
  return compile({ ...request, tools });
}
