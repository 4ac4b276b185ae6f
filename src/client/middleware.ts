import { deepmergeCustom } from 'deepmerge-ts';
import type { CompileRequest } from '../../schemas/compile-request.js';
import type { CompileResult } from '../../schemas/compile-result.js';
import { askedBy, stepAfter, toolsOf, withheldBy, type Step } from '../compiler/formats/ai-sdk-step.js';
import type { RequestIn } from '../compiler/formats/sdk-types.js';
import type { Eventually } from '../eventually.js';
import { Problem } from '../problem.js';
import { disarmed, disarming, type Part } from './withheld-tools.js';

const merge = deepmergeCustom({ mergeArrays: false });

const NARROWED =
  "If activeTools leaves it out, name all your tools in the prompt's tools. A phase cannot name a provider's own tool.";

/** The history and its format are the SDK's. */
export type StepRequest = Omit<RequestIn<never>, 'messages' | 'format'>;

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
  readonly wrapGenerate: <Result extends { content: Part[] }>(step: {
    params: object;
    doGenerate: () => PromiseLike<Result>;
  }) => Promise<Result>;
  readonly wrapStream: <Result extends { stream: ReadableStream<Part> }>(step: {
    params: object;
    doStream: () => PromiseLike<Result>;
  }) => Promise<Result>;
}

export function middlewareOf(
  compile: (request: CompileRequest) => Promise<CompileResult>,
  given: StepRequest | (() => Eventually<StepRequest>),
  { onCompile }: MiddlewareOptions = {},
): Middleware {
  /** By compiled step, where there are any. */
  const withheldIn = new WeakMap<object, ReadonlySet<string>>();
  return {
    specificationVersion: 'v3',
    async transformParams({ params, model }) {
      const step = params as unknown as Step;
      const own = (typeof given === 'function' ? await given() : given) as CompileRequest;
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
      const compiled = stepAfter(step, answer);
      checkChoice(compiled);
      const withheld = withheldBy(compiled, step);
      if (withheld.size > 0) withheldIn.set(compiled, withheld);
      return compiled as unknown as typeof params;
    },
    async wrapGenerate({ params, doGenerate }) {
      const [result, withheld] = [await doGenerate(), withheldIn.get(params)];
      return withheld ? { ...result, content: result.content.map((part) => disarmed(part, withheld)) } : result;
    },
    async wrapStream({ params, doStream }) {
      const [result, withheld] = [await doStream(), withheldIn.get(params)];
      return withheld ? { ...result, stream: result.stream.pipeThrough(disarming(withheld)) } : result;
    },
  };
}

/** The SDK's tools stand in where the prompt has none, so that they are counted, and phases can narrow them. */
async function withTools(
  compile: (request: CompileRequest) => Promise<CompileResult>,
  tools: CompileRequest['tools'],
  request: CompileRequest,
): Promise<CompileResult> {
  if (request.tools) return compile(request);
  if (request.promptRef && tools?.length) {
    const stored = await compile(request).catch((error: unknown) => {
      if (!enablesUnknownTool(error)) throw error;
    });
    if (stored?.tools) return stored;
  }
  return compile(tools?.length ? { ...request, tools } : request).catch((error: unknown) => {
    // From here, a tool that activeTools leaves out looks just like a misspelled one.
    throw enablesUnknownTool(error) ? new Problem(error.code, `${error.message} ${NARROWED}`, error.extras) : error;
  });
}

/** The compile knows what a phase removed, but not which tools the SDK was given. */
function checkChoice({ toolChoice, tools }: Step): void {
  const forced = toolChoice?.toolName;
  if (forced === undefined || tools?.some(({ name }) => name === forced)) return;
  const fix = 'Enable it in the phase, or do not force it.';
  throw new Problem('unknown_tool', `toolChoice forces "${forced}", which this step does not offer. ${fix}`);
}

function enablesUnknownTool(error: unknown): error is Problem {
  return error instanceof Problem && error.code === 'unknown_tool' && error.extras.field?.[0] === 'phases';
}
