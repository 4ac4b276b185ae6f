import { VerifyRequest, type LintReport, type VerifyReport } from '../schemas/checks.js';
import { CompileRequest } from '../schemas/compile-request.js';
import type { CompileResult } from '../schemas/compile-result.js';
import { asSent, configurationOf } from './catalog/bundle/offline.js';
import { checkJson } from './input/check-json.js';
import { compilePlan } from './compiler/compile.js';
import type { Configuration } from './compiler/configuration.js';
import { planCompile } from './compiler/plan/plan.js';
import { lint as lintRequest } from './lint/lint.js';
import { Problem } from './problem.js';
import { validate } from './input/validate.js';
import { verify as verifyReply } from './verify/verify.js';

export type { Bundle } from '../schemas/bundle.js';
export type { Finding, LintReport, ReplyProblem, VerifyReport, VerifyRequest } from '../schemas/checks.js';
export type { CompileRequest } from '../schemas/compile-request.js';
export type { CompileResult, Explanation, ProviderRequest, Warning } from '../schemas/compile-result.js';
export type { App, Prompt, Site, Tag } from '../schemas/documents.js';
export type { ProblemCode } from '../schemas/problem.js';
export type { Configuration };
export { configurationOf, Problem };

let builtIn: Configuration | undefined;
const newStore = (): Configuration => (builtIn ??= configurationOf({}));

/** What `POST /v1/compile` answers, without a server. Throws a `Problem` where that would answer with one. */
export function compile(request: CompileRequest, config: Configuration = newStore()): CompileResult {
  return compilePlan(planCompile(checked(request, config), config)).result;
}

/** What `POST /v1/lint` answers. */
export function lint(request: CompileRequest, config: Configuration = newStore()): LintReport {
  return lintRequest(checked(request, config), config);
}

/** What `POST /v1/verify` answers. */
export function verify(request: VerifyRequest, config: Configuration = newStore()): VerifyReport {
  return verifyReply(validate(VerifyRequest, request), config);
}

function checked(input: CompileRequest, config: Configuration): CompileRequest {
  checkJson(input);
  const request = validate(CompileRequest, input);
  if (request.state) request.state = asSent(request.state);
  if (request.defaults) request.defaults = asSent(request.defaults);
  if (request.revision == null || request.revision === config.revision) return request;
  throw new Problem(
    'not_found',
    `This configuration is revision ${config.revision}. Only a server can replay another.`,
  );
}
