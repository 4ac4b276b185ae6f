import { Id, Name, strict } from '../schemas/common.js';
import { Label, LabelMove, StoredPrompt } from '../schemas/documents.js';
import { NodePatch } from '../schemas/dynamic.js';
import { existing } from '../src/catalog/documents.js';
import { patchNode } from '../src/catalog/write/patch-node.js';
import type { Api, Services } from '../src/server/http/api.js';
import { BODY_PROBLEMS, json, noContent, problems, TEMPLATE_PROBLEMS } from '../src/server/http/responses.js';
import { PreconditionHeaders, sendDocument, writeContext } from '../src/server/http/write-context.js';

/** What prompts have beyond the routes of every document. */
export function promptRoutes(api: Api, { catalog }: Services): void {
  const labelRoute = { tags: ['prompt'], params: strict({ name: Id, label: Id }), headers: PreconditionHeaders };

  api.put('/v1/prompts/:name/labels/:label', {
    schema: {
      ...labelRoute,
      operationId: 'putLabel',
      summary: 'Move a label',
      description:
        'Points a label at a version. That is a new revision of the store, not a new version of the prompt. Every stored partial that the version includes must have the label already.',
      body: LabelMove,
      response: {
        200: json('The label.', Label),
        ...problems('not_found', 'version_conflict', 'broken_release', 'unknown_tag', ...BODY_PROBLEMS),
      },
    },
    async handler(request) {
      const { name, label } = request.params;
      const revision = await catalog.labels.move(name, label, request.body, writeContext(request));
      return { name, label, version: request.body.version, revision };
    },
  });

  api.delete('/v1/prompts/:name/labels/:label', {
    schema: {
      ...labelRoute,
      operationId: 'deleteLabel',
      summary: 'Remove a label',
      description:
        'A compile by this label then answers `unknown_prompt`. Refused while another labelled version includes this prompt.',
      response: {
        204: noContent('Removed.'),
        ...problems('not_found', 'in_use', 'version_conflict', ...BODY_PROBLEMS),
      },
    },
    async handler(request, reply) {
      await catalog.labels.remove(request.params.name, request.params.label, writeContext(request));
      return reply.code(204).send();
    },
  });

  api.patch('/v1/prompts/:name/nodes/:node', {
    schema: {
      tags: ['prompt'],
      operationId: 'patchNode',
      summary: "Change a node's parameters",
      description: 'Makes a new version of the prompt. Labels stay where they are.',
      params: strict({ name: Id, node: Name }),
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
