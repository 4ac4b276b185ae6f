import type { LintReport, VerifyReport } from '../../schemas/checks.js';
import type { CompileResult } from '../../schemas/compile-result.js';
import type { AnyRequest, TypedCompile } from '../compiler/formats/sdk-types.js';
import type { Eventually } from '../eventually.js';
import { validate } from '../input/validate.js';
import { Answers, type Operation } from './answers.js';
import { middlewareOf, type Middleware, type MiddlewareOptions, type StepRequest } from './middleware.js';
import { ClientOptions } from './options.js';

export type { LintReport, ReplyPart, VerifyReport } from '../../schemas/checks.js';
export type { CompileRequest } from '../../schemas/compile-request.js';
export type { ProblemCode } from '../../schemas/problem.js';
export { toBedrock, toGemini } from '../compiler/formats/sdk-arguments.js';
export type { CallIn, MessageOf, RequestIn } from '../compiler/formats/sdk-types.js';
export { Problem } from '../problem.js';
export { parseReply, type ParseOptions } from './parse-reply.js';
export type { ClientOptions, CompileResult, Middleware, MiddlewareOptions, StepRequest };

type MaybeStale<Answer> = Promise<Answer & { stale?: true }>;

/** Each call rejects with a `Problem`: the service's refusal, or `unavailable` if nothing could answer. */
export interface Client {
  readonly compile: TypedCompile<[], true>;
  readonly lint: (request: AnyRequest) => MaybeStale<LintReport>;
  readonly verify: (request: AnyRequest & { reply: string }) => MaybeStale<VerifyReport>;
  /** For the AI SDK's `wrapLanguageModel`: compiles before each step. A function is asked for the request each time. */
  readonly middleware: (
    request: StepRequest | (() => Eventually<StepRequest>),
    options?: MiddlewareOptions,
  ) => Middleware;
  /** Lets the calls under way finish, and then ends the connections. */
  readonly close: () => Promise<void>;
}

/** A client of one service. It keeps a copy of the configuration, to compile from while the service is out of reach. */
export function createClient(options: ClientOptions): Client {
  const answers = new Answers(validate(ClientOptions, options));
  const underWay = new Set<Promise<unknown>>();
  let closing: Promise<void> | undefined;

  const calling =
    <Answer>(operation: Operation) =>
    async (request: object): Promise<Answer> => {
      if (closing) throw new Error('This promptc client is closed.');
      const answer = answers.answer(operation, request);
      underWay.add(answer);
      return (await answer.finally(() => underWay.delete(answer))) as Answer;
    };
  const compile = calling<CompileResult>('compile');
  return {
    compile: compile as Client['compile'],
    lint: calling('lint'),
    verify: calling('verify'),
    middleware: (request, middlewareOptions) => middlewareOf(compile, request, middlewareOptions),
    close: () => (closing ??= Promise.allSettled(underWay).then(() => answers.close())),
  };
}
