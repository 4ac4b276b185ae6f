import { z } from 'zod';
import { VerifyRequest, type LintReport, type VerifyReport } from '../schemas/checks.js';
import { strict } from '../schemas/common.js';
import { CompileRequest } from '../schemas/compile-request.js';
import type { CompileResult } from '../schemas/compile-result.js';
import { TestRequest, type TestReport } from '../schemas/tests.js';
import { asSent, configurationOf } from './catalog/bundle/offline.js';
import { compileInView } from './catalog/read/compile-in-view.js';
import type { View as Configuration } from './catalog/read/view.js';
import { runTests } from './catalog/write/run-tests.js';
import { createCompiler as createCore } from './compiler/compile.js';
import type { AnyRequest, TypedCompile } from './compiler/formats/sdk-types.js';
import { checkJson } from './input/check-json.js';
import { validate } from './input/validate.js';
import { lint as lintRequest } from './lint/lint.js';
import { Problem } from './problem.js';
import { verify as verifyReply } from './verify/verify.js';

export type { Bundle } from '../schemas/bundle.js';
export type { Finding, LintReport, ReplyPart, ReplyProblem, VerifyReport, VerifyRequest } from '../schemas/checks.js';
export type { CompileRequest } from '../schemas/compile-request.js';
export type { CompileResult, Explanation, Warning } from '../schemas/compile-result.js';
export type { App, Prompt, Site, Tag } from '../schemas/documents.js';
export type { ProviderRequest } from '../schemas/formats.js';
export type { ProblemCode, TestResult } from '../schemas/problem.js';
export type { TestReport, TestRequest } from '../schemas/tests.js';
export { toBedrock, toGemini } from './compiler/formats/sdk-arguments.js';
export type { CallIn, MessageOf, RequestIn } from './compiler/formats/sdk-types.js';
export type { Configuration };
export { configurationOf, Problem };

const CompilerOptions = strict({ cacheBytes: z.int().min(0).optional() });
export type CompilerOptions = z.infer<typeof CompilerOptions>;

/** The service's answers, without a server. Each throws a `Problem` where the service would answer with one. */
export interface Compiler {
  /** What `POST /v1/compile` answers. */
  readonly compile: TypedCompile<[config?: Configuration], false>;
  /** What `POST /v1/lint` answers. */
  readonly lint: (request: AnyRequest, config?: Configuration) => LintReport;
  /** What `POST /v1/verify` answers. */
  readonly verify: (request: AnyRequest & { reply: string }, config?: Configuration) => VerifyReport;
  /** What `POST /v1/test` answers. */
  readonly test: (request: TestRequest, config: Configuration) => TestReport;
}

let builtIn: Configuration | undefined;
const newStore = (): Configuration => (builtIn ??= configurationOf({}));

/** A compiler with caches of its own, which go when it does. */
export function createCompiler(options: CompilerOptions = {}): Compiler {
  const core = createCore(validate(CompilerOptions, options));
  const compileOne = (input: object, config = newStore()): CompileResult => {
    const request = checked(CompileRequest, input, config);
    const view = config.at(request);
    return compileInView(view, core.plan(request, view), core).result;
  };
  return {
    compile: compileOne as Compiler['compile'],
    lint(input, config = newStore()) {
      const request = checked(CompileRequest, input, config);
      return lintRequest(request, config.at(request), core);
    },
    verify(input, config = newStore()) {
      const request = checked(VerifyRequest, input, config);
      return verifyReply(request, config.at(request), core);
    },
    test(input, config) {
      const request = validate(TestRequest, input);
      return runTests(request, config.at(request), core);
    },
  };
}

/** Those of one compiler with the default options. */
export const { compile, lint, verify, test } = createCompiler();

function checked<Request extends CompileRequest>(
  schema: z.ZodType<Request>,
  input: object,
  config: Configuration,
): Request {
  checkJson(input);
  const request = validate(schema, input);
  if (request.state) request.state = asSent(request.state);
  if (request.defaults) request.defaults = asSent(request.defaults);
  if (request.revision == null || request.revision === config.revision) return request;
  throw new Problem(
    'not_found',
    `This configuration is revision ${config.revision}. Only a server can replay another.`,
  );
}
