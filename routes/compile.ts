import type { OutgoingHttpHeaders } from 'node:http';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { z } from 'zod';
import { LintReport, VerifyReport, VerifyRequest } from '../schemas/checks.js';
import { Id, strict, Text } from '../schemas/common.js';
import { CompileRequest, environmentFields } from '../schemas/compile-request.js';
import { CompileResult } from '../schemas/compile-result.js';
import { andThen, type Eventually } from '../src/eventually.js';
import type { Answer, Job } from '../src/server/engine/jobs.js';
import { answerSender } from '../src/server/http/answers.js';
import type { Api, Services } from '../src/server/http/api.js';
import {
  BODY_PROBLEMS,
  json,
  JSON_TYPE,
  plainText,
  problems,
  TEMPLATE_PROBLEMS,
} from '../src/server/http/responses.js';
import { accept, charsetOf, NO_BYTES } from '../src/server/plugins/bodies.js';

const config = { role: 'compile', servesStale: true, takesBytes: true } as const;

const COMPILE_PROBLEMS = [
  'unknown_app',
  'unknown_prompt',
  'not_found',
  ...BODY_PROBLEMS,
  ...TEMPLATE_PROBLEMS,
  'ambiguous_syntax',
  'missing_variable',
  'not_a_list',
  'unsafe_integer',
  'over_budget',
  'unknown_model',
  'unsupported_setting',
] as const;

export function compileRoutes(api: Api, { engine, recordAnswer }: Services): void {
  const send = answerSender(recordAnswer);
  const answer = (request: FastifyRequest, reply: FastifyReply, job: Job): Eventually<void> => {
    const { bytes = NO_BYTES, caller, visit } = request;
    // An answer may take long to be read, and the request should not keep its body all that time.
    request.bytes = undefined;
    const served = (request.served = {});
    return andThen(engine.answer({ job, bytes, caller, visit, served }), (result) =>
      send(request, reply, result, job.type === 'compileText' ? textHeaders(result) : { 'content-type': JSON_TYPE }),
    );
  };

  api.post('/v1/compile', {
    config,
    schema: {
      tags: ['compile'],
      operationId: 'compile',
      summary: 'Compile a prompt',
      description: "Renders the prompt, adds the app's blocks and counts the tokens.",
      body: CompileRequest,
      response: {
        200: json('The final prompt.', CompileResult, 'X-Cache', 'X-Stale'),
        ...problems(...COMPILE_PROBLEMS),
      },
    },
    handler: (request, reply) => answer(request, reply, { type: 'compile', stale: request.outage !== undefined }),
  });

  api.register((textApi: Api, _options, done) => {
    accept(textApi, 'text/plain');
    textApi.post('/v1/apps/:chatAppId/compile', {
      config,
      schema: {
        tags: ['compile'],
        operationId: 'compileText',
        summary: 'Compile plain text',
        description: 'For curl: the body is the prompt, in `text` syntax. Headers hold the rest of the answer.',
        consumes: ['text/plain'],
        params: strict({ chatAppId: Id }),
        querystring: strict({
          ...z.object(environmentFields).partial().shape,
          syntax: z
            .enum(['text'])
            .optional()
            .describe('Passes a body that looks like a template, and warns of nothing in it.'),
        }),
        body: Text.meta({ examples: ['You are a helpful assistant.'] }),
        response: {
          200: plainText(
            'The final prompt.',
            'X-Tokens',
            'X-Revision',
            'X-Rollout',
            'X-Warnings',
            'X-Cache',
            'X-Stale',
          ),
          ...problems('unknown_app', ...BODY_PROBLEMS, 'ambiguous_syntax'),
        },
      },
      handler: (request, reply) =>
        answer(request, reply, {
          type: 'compileText',
          charset: charsetOf(request),
          fields: { ...request.params, ...request.query },
        }),
    });
    done();
  });

  api.post('/v1/lint', {
    config,
    schema: {
      tags: ['compile'],
      operationId: 'lint',
      summary: 'Lint a prompt',
      description:
        'Takes a compile request, and reads all of its branches and phases. Answers 200 even where a compile would fail.',
      body: CompileRequest,
      response: {
        200: json('The findings.', LintReport, 'X-Stale'),
        ...problems('unknown_app', 'unknown_prompt', 'not_found', ...BODY_PROBLEMS),
      },
    },
    handler: (request, reply) => answer(request, reply, { type: 'lint' }),
  });

  api.post('/v1/verify', {
    config,
    schema: {
      tags: ['compile'],
      operationId: 'verify',
      summary: "Check a model's reply",
      description: 'Holds a reply against what a compile request asked for, and gives its parts.',
      body: VerifyRequest,
      response: {
        200: json('The verdict.', VerifyReport, 'X-Stale'),
        ...problems(...COMPILE_PROBLEMS),
      },
    },
    handler: (request, reply) => answer(request, reply, { type: 'verify' }),
  });
}

function textHeaders({ compiled }: Answer<unknown>): OutgoingHttpHeaders {
  const codes = [...new Set(compiled?.warnings.map(({ code }) => code))];
  return {
    'content-type': 'text/plain; charset=utf-8',
    'x-content-type-options': 'nosniff',
    'x-tokens': compiled?.tokens,
    'x-revision': compiled?.revision,
    ...(compiled?.rollout && { 'x-rollout': compiled.rollout }),
    ...(codes.length > 0 && { 'x-warnings': codes.join(', ') }),
  };
}
