import type { LintReport, VerifyReport, VerifyRequest } from '../schemas/checks.js';
import { labelOf, type CompileRequest } from '../schemas/compile-request.js';
import type { CompileResult } from '../schemas/compile-result.js';
import type { TestReport, TestRequest } from '../schemas/tests.js';
import type { Eventually } from '../src/eventually.js';
import { Client } from './client.js';
import { locating, usageFailure } from './failure.js';
import type { ConfigFile } from './input/config-file.js';
import type { AppOptions } from './options.js';

/** The compiler: a server's, or this process's own. */
export interface Backend {
  /** Only offline. */
  readonly config?: ConfigFile;
  compile(request: CompileRequest): Eventually<CompileResult>;
  lint(request: CompileRequest): Eventually<LintReport>;
  verify(request: VerifyRequest): Eventually<VerifyReport>;
  test(request: TestRequest): Eventually<TestReport>;
}

export async function openBackend(options: AppOptions): Promise<Backend> {
  if (options.config !== undefined) return openOffline(options.config);
  const client = new Client(options);
  return {
    compile: (request) => client.call('POST', '/v1/compile', request),
    lint: (request) => client.call('POST', '/v1/lint', request),
    verify: (request) => client.call('POST', '/v1/verify', request),
    test: (request) => client.call('POST', '/v1/test', request),
  };
}

async function openOffline(path: string): Promise<Backend> {
  const config = await (await import('./input/config-file.js')).readConfigFile(path);
  const library = await import('../src/index.js');
  const configuration = await locating(config.locate, () => library.configurationOf(config.bundle));

  // A file's documents are all at version 1, which has nothing to do with a server's version 1.
  const checked = <Request extends Pick<CompileRequest, 'revision' | 'label' | 'promptRef'>>(
    request: Request,
  ): Request => {
    if (request.revision != null) throw usageFailure('Only a server can replay a revision. Leave out --config.');
    if ((labelOf(request) ?? request.promptRef?.version) !== undefined && !config.bundle.history) {
      throw usageFailure(`${path} has no labels or versions. Ask a server, or use a file from "export --history".`);
    }
    return request;
  };
  return {
    config,
    compile: (request) => library.compile(checked(request), configuration),
    lint: (request) => library.lint(checked(request), configuration),
    verify: (request) => library.verify(checked(request), configuration),
    test: (request) => library.test(checked(request), configuration),
  };
}
