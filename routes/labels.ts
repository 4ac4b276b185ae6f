import { DryRun, Id, IfRevision, PageQuery, strict, WriteQuery } from '../schemas/common.js';
import {
  Label,
  LabelMove,
  LabelPage,
  PastReleasePage,
  Release,
  ReleaseResult,
  StandingPage,
  StandingQuery,
} from '../schemas/releases.js';
import { listReleases } from '../src/catalog/past-releases.js';
import { idOf } from '../src/catalog/read/kinds.js';
import { listLabels, listStandings } from '../src/catalog/standings.js';
import type { Api, Services } from '../src/server/http/api.js';
import { RESOURCES, type Resource } from '../src/server/http/resources.js';
import { BODY_PROBLEMS, json, noContent, problems } from '../src/server/http/responses.js';
import { PreconditionHeaders, writeContext } from '../src/server/http/write-context.js';

const REFUSALS = ['not_found', 'in_use', 'version_conflict', 'test_failed', ...BODY_PROBLEMS] as const;
const MOVE_REFUSALS = [...REFUSALS, 'broken_release', 'unknown_tag'] as const;

export function labelRoutes(api: Api, services: Services): void {
  for (const resource of RESOURCES) moveAndRemove(api, services, resource);
  lists(api, services);

  api.post('/v1/releases', {
    config: { hasDryRun: true },
    schema: {
      tags: ['config'],
      operationId: 'release',
      summary: 'Release documents',
      description:
        'Moves one label on several documents, for all callers or a share of them, as one revision or not at all. Partials that lack the label come along.',
      querystring: strict({ dryRun: DryRun, ifRevision: IfRevision }),
      body: Release,
      response: { 200: json('The moves, and their effect.', ReleaseResult), ...problems(...MOVE_REFUSALS) },
    },
    handler: (request) =>
      services.catalog.labels.release(request.body, request.query.dryRun ?? false, writeContext(request)),
  });
}

function lists(api: Api, { catalog: { follower, past } }: Services): void {
  const common = { tags: ['config'], params: strict({ label: Id }) };
  api.get('/v1/labels', {
    schema: {
      tags: common.tags,
      operationId: 'listLabels',
      summary: 'List labels',
      description: 'Those that a document has now, ordered by name.',
      querystring: PageQuery,
      response: { 200: json('A page of labels.', LabelPage), ...problems() },
    },
    handler: ({ query }) => listLabels(follower.snapshot, query),
  });

  api.get('/v1/labels/:label/documents', {
    schema: {
      ...common,
      operationId: 'listStandings',
      summary: 'List what is live at a label, and what is waiting',
      description: 'Prompts, then the site, tags and apps, each ordered by id.',
      querystring: StandingQuery,
      response: { 200: json('A page of documents.', StandingPage), ...problems() },
    },
    handler: ({ params, query }) => listStandings(follower.snapshot, params.label, query),
  });

  api.get('/v1/labels/:label/releases', {
    schema: {
      ...common,
      operationId: 'listReleases',
      summary: "List a label's releases",
      description: 'Each write that moved or removed it, newest first.',
      querystring: PageQuery,
      response: { 200: json('A page of releases.', PastReleasePage), ...problems() },
    },
    handler: ({ params, query, visit }) => listReleases(past, params.label, query, visit.signal),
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
