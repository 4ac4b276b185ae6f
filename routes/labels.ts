import { DryRun, Id, strict, WriteQuery } from '../schemas/common.js';
import { Label, LabelMove, Release, ReleaseResult } from '../schemas/releases.js';
import { idOf } from '../src/catalog/read/kinds.js';
import type { Api, Services } from '../src/server/http/api.js';
import { RESOURCES, type Resource } from '../src/server/http/resources.js';
import { BODY_PROBLEMS, json, noContent, problems } from '../src/server/http/responses.js';
import { PreconditionHeaders, writeContext } from '../src/server/http/write-context.js';

const REFUSALS = ['not_found', 'in_use', 'version_conflict', 'test_failed', ...BODY_PROBLEMS] as const;
const MOVE_REFUSALS = [...REFUSALS, 'broken_release', 'unknown_tag'] as const;

export function labelRoutes(api: Api, services: Services): void {
  for (const resource of RESOURCES) moveAndRemove(api, services, resource);

  api.post('/v1/releases', {
    config: { hasDryRun: true },
    schema: {
      tags: ['config'],
      operationId: 'release',
      summary: 'Release documents',
      description:
        'Moves one label on several documents, for all callers or a share of them, as one revision or not at all. Partials that lack the label come along.',
      querystring: strict({ dryRun: DryRun }),
      body: Release,
      response: { 200: json('The moves, and their effect.', ReleaseResult), ...problems(...MOVE_REFUSALS) },
    },
    handler: (request) =>
      services.catalog.labels.release(request.body, request.query.dryRun ?? false, writeContext(request)),
  });
}

function moveAndRemove(api: Api, { catalog }: Services, { kind, name, path, ids }: Resource): void {
  const isPrompt = kind === 'prompt';
  const operation = isPrompt ? 'Label' : `${name}Label`;
  const common = {
    tags: [kind],
    params: strict({ ...ids, label: Id }),
    querystring: WriteQuery,
    headers: PreconditionHeaders,
  };

  api.put(`${path}/labels/:label`, {
    schema: {
      ...common,
      operationId: `put${operation}`,
      summary: `Move a label of the ${kind}`,
      description: `That is a new revision, and no new version. A rollout that the ${kind} is in ends.${isPrompt ? ' Its stored partials must have the label already.' : ''}`,
      body: LabelMove,
      response: { 200: json('The label.', Label), ...problems(...MOVE_REFUSALS) },
    },
    async handler(request) {
      const [id, { label }] = [idOf(kind, request.params), request.params];
      const revision = await catalog.labels.move({ kind, id }, label, request.body, writeContext(request));
      return { name: id, label, version: request.body.version, revision };
    },
  });

  api.delete(`${path}/labels/:label`, {
    schema: {
      ...common,
      operationId: `delete${operation}`,
      summary: `Remove a label of the ${kind}`,
      description: isPrompt
        ? 'A compile by this label then answers `unknown_prompt`. Refused while another labelled version includes this prompt.'
        : 'A compile by this label then reads the newest version.',
      response: { 204: noContent('Removed.'), ...problems(...REFUSALS) },
    },
    async handler(request, reply) {
      await catalog.labels.remove(
        { kind, id: idOf(kind, request.params) },
        request.params.label,
        writeContext(request),
      );
      return reply.code(204).send();
    },
  });
}
