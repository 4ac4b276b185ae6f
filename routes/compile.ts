import type { OutgoingHttpHeaders } from 'node:http';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { LintReport, VerifyReport, VerifyRequest } from '../schemas/checks.js';
import { Id, strict, Text } from '../schemas/common.js';
import { CompileRequest } from '../schemas/compile-request.js';
import { CompileResult } from '../schemas/compile-result.js';
import { andThen, type Eventually } from '../src/eventually.js';
import type { Answer, CheckJob } from '../src/service/jobs.js';
import type { Api, Services } from './api.js';
import { acceptText } from './bodies.js';
import { requireRole } from './guard.js';
import { BODY_PROBLEMS, json, plainText, problems, TEMPLATE_PROBLEMS } from './responses.js';
import { sender } from './send.js';

const JSON_TYPE = 'application/json; charset=utf-8';
const config = { role: 'compile', servesStale: true } as const;

export function compileRoutes(api: Api, { engine, recordAnswer }: Services): void {
  const send = sender(recordAnswer);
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
        ...problems(
          'unknown_app',
          'unknown_prompt',
          'not_found',
          ...BODY_PROBLEMS,
          ...TEMPLATE_PROBLEMS,
          'ambiguous_syntax',
          'missing_variable',
          'unsafe_integer',
          'over_budget',
        ),
      },
    },
    handler(request, reply) {
      const { snapshot, outage } = request.view;
      const stale = outage !== undefined;
      const job = { type: 'compile', request: checkedForReplay(request), as: 'json', stale } as const;
      return andThen(engine.compile(job, snapshot), (answer) =>
        send(request, reply, answer, { 'content-type': JSON_TYPE }),
      );
    },
  });

  api.register((textApi: Api, _options, done) => {
    acceptText(textApi);
    textApi.post('/v1/apps/:chatAppId/compile', {
      config,
      schema: {
        tags: ['compile'],
        operationId: 'compileText',
        summary: 'Compile plain text',
        description: 'For curl: the body is the prompt, in `text` syntax. Headers hold the rest of the answer.',
        consumes: ['text/plain'],
        params: strict({ chatAppId: Id }),
        body: Text.meta({ examples: ['You are a helpful assistant.'] }),
        response: {
          200: plainText('The final prompt.', 'X-Tokens', 'X-Revision', 'X-Warnings', 'X-Cache', 'X-Stale'),
          ...problems('unknown_app', 'limit_exceeded', ...BODY_PROBLEMS),
        },
      },
      handler(request, reply) {
        const { params, body: prompt, view } = request;
        const job = {
          type: 'compile',
          request: { ...params, prompt, syntax: 'text' },
          as: 'text',
          stale: view.outage !== undefined,
        } as const;
        return andThen(engine.compile(job, view.snapshot), (answer) =>
          send(request, reply, answer, textHeaders(answer)),
        );
      },
    });
    done();
  });

  const sendReport = (request: FastifyRequest, reply: FastifyReply, job: CheckJob): Eventually<void> =>
    andThen(engine.check(job, request.view.snapshot, request.bodyBytes), (answer) =>
      send(request, reply, answer, { 'content-type': JSON_TYPE }),
    );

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
    handler: (request, reply) => sendReport(request, reply, { type: 'lint', request: checkedForReplay(request) }),
  });

  api.post('/v1/verify', {
    config,
    schema: {
      tags: ['compile'],
      operationId: 'verify',
      summary: "Check a model's reply",
      description: "Holds a reply against the app's formatting rule and tags.",
      body: VerifyRequest,
      response: {
        200: json('The verdict.', VerifyReport, 'X-Stale'),
        ...problems('unknown_app', 'unknown_tag', 'limit_exceeded', ...BODY_PROBLEMS),
      },
    },
    handler: (request, reply) => sendReport(request, reply, { type: 'verify', request: request.body }),
  });
}

function checkedForReplay({ body, caller }: FastifyRequest & { body: CompileRequest }): CompileRequest {
  if (body.revision != null) requireRole(caller, 'viewer', 'A compile at a past revision');
  return body;
}

function textHeaders({ compiled }: Answer): OutgoingHttpHeaders {
  const codes = [...new Set(compiled?.warnings.map(({ code }) => code))];
  return {
    'content-type': 'text/plain; charset=utf-8',
    'x-content-type-options': 'nosniff',
    'x-tokens': compiled?.tokens,
    'x-revision': compiled?.revision,
    ...(codes.length > 0 && { 'x-warnings': codes.join(', ') }),
  };
}
