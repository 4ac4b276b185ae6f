import { Id, Name, strict, WriteQuery } from '../schemas/common.js';
import { StoredPrompt } from '../schemas/documents.js';
import { NodePatch } from '../schemas/dynamic.js';
import { TestReport, TestRequest } from '../schemas/tests.js';
import { existing } from '../src/catalog/read/kinds.js';
import { patchNode } from '../src/catalog/write/patch-node.js';
import type { Api, Services } from '../src/server/http/api.js';
import { BODY_PROBLEMS, json, problems, TEMPLATE_PROBLEMS } from '../src/server/http/responses.js';
import { PreconditionHeaders, sendDocument, writeContext } from '../src/server/http/write-context.js';

/** What prompts have beyond the routes of every document. */
export function promptRoutes(api: Api, { catalog }: Services): void {
  api.post('/v1/test', {
    config: { role: 'viewer' },
    schema: {
      tags: ['prompt'],
      operationId: 'runTests',
      summary: 'Run stored tests',
      description: 'Runs the `tests` of one prompt, or of all. Answers 200 even where they fail.',
      body: TestRequest,
      response: { 200: json('The outcomes.', TestReport), ...problems('unknown_prompt', ...BODY_PROBLEMS) },
    },
    handler: ({ body, visit }) => catalog.tests.run(body, catalog.follower.snapshot, visit),
  });

  api.patch('/v1/prompts/:name/nodes/:node', {
    config: { role: 'editor' },
    schema: {
      tags: ['prompt'],
      operationId: 'patchNode',
      summary: "Change a node's parameters",
      description: 'Makes a new version of the prompt. Labels stay where they are.',
      params: strict({ name: Id, node: Name }),
      querystring: WriteQuery,
      headers: PreconditionHeaders,
      body: NodePatch,
      response: {
        200: json('The new version.', StoredPrompt, 'ETag'),
        ...problems('not_found', 'version_conflict', 'param_not_mutable', ...BODY_PROBLEMS, ...TEMPLATE_PROBLEMS),
      },
    },
    async handler(request, reply) {
      const { name, node } = request.params;
      const { document } = await catalog.documents.write('prompt', name, writeContext(request), (snapshot) =>
        patchNode(existing(snapshot, 'prompt', name).body, node, request.body),
      );
      return sendDocument(reply, document);
    },
  });
}
