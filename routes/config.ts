import { Readable } from 'node:stream';
import { ApplyResult, AuditPage, AuditQuery, Bundle, Revision } from '../schemas/bundle.js';
import { DryRun, flag, Id, strict, WriteQuery } from '../schemas/common.js';
import { exportJson } from '../src/catalog/bundle/export.js';
import type { Api, Services } from '../src/server/http/api.js';
import { BODY_PROBLEMS, json, JSON_TYPE, problems, TEMPLATE_PROBLEMS } from '../src/server/http/responses.js';
import { writeContext } from '../src/server/http/write-context.js';

export function configRoutes(api: Api, { catalog }: Services): void {
  api.get('/v1/config', {
    schema: {
      tags: ['config'],
      operationId: 'exportConfig',
      summary: 'Export the configuration',
      description:
        'The current documents, without `meta`, in the shape that `apply` takes. The answer is streamed, and breaks off if the database fails midway.',
      querystring: strict({ history: flag('Adds every version and label, and for an admin the hashes of the keys.') }),
      response: { 200: json('The configuration.', Bundle), ...problems() },
    },
    handler({ query, caller, visit }, reply) {
      const options = { history: query.history ?? false, keys: caller.role === 'admin' };
      const pieces = exportJson(catalog.follower.snapshot, catalog.past, options, visit);
      return reply.type(JSON_TYPE).send(Readable.from(pieces, { objectMode: false }));
    },
  });

  api.post('/v1/config/apply', {
    config: { role: 'editor', hasDryRun: true },
    schema: {
      tags: ['config'],
      operationId: 'applyConfig',
      summary: 'Apply a configuration',
      description: 'Writes all of it as one revision, or nothing. A `history` is restored into a new store.',
      querystring: strict({
        prune: flag('Deletes the documents that a given list lacks.'),
        label: Id.optional().describe(
          'Also releases every document of the body under this label. Needs the `admin` role.',
        ),
        dryRun: DryRun,
        ...WriteQuery.shape,
      }),
      body: Bundle,
      response: {
        200: json('The changes, and their effect.', ApplyResult),
        ...problems(
          'in_use',
          'version_conflict',
          'history_conflict',
          'broken_release',
          'test_failed',
          ...BODY_PROBLEMS,
          ...TEMPLATE_PROBLEMS,
        ),
      },
    },
    handler: (request) => catalog.bundles.apply(request.body, request.query, writeContext(request)),
  });

  api.get('/v1/revision', {
    schema: {
      tags: ['config'],
      operationId: 'getRevision',
      summary: 'Read the revision',
      description: 'It counts the writes. It needs no query, so it is a cheap way to learn that something has changed.',
      response: { 200: json('The revision.', Revision), ...problems() },
    },
    handler: () => ({ revision: catalog.follower.snapshot.revision }),
  });

  api.get('/v1/changes', {
    schema: {
      tags: ['config'],
      operationId: 'listChanges',
      summary: 'Read the audit log',
      description: 'Every change to a document, label or key, newest first.',
      querystring: AuditQuery,
      response: { 200: json('A page of changes.', AuditPage), ...problems() },
    },
    handler: ({ query, visit }) => catalog.documents.audit(query, visit.signal),
  });
}
