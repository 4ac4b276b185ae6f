import { OrdinalInUrl, PageQuery, SearchQuery, strict, WriteQuery } from '../schemas/common.js';
import { UserPage, VersionChoice } from '../schemas/documents.js';
import { listDocuments, listUsers, present } from '../src/catalog/documents.js';
import { existing, idOf, withoutMeta } from '../src/catalog/read/kinds.js';
import { invalidField } from '../src/problem.js';
import type { Api, Services } from '../src/server/http/api.js';
import { RESOURCES, type Resource } from '../src/server/http/resources.js';
import { BODY_PROBLEMS, json, noContent, problems } from '../src/server/http/responses.js';
import { PreconditionHeaders, sendDocument, writeContext } from '../src/server/http/write-context.js';

const config = { role: 'editor' } as const;

export function documentRoutes(api: Api, services: Services): void {
  for (const resource of RESOURCES) {
    readAndWrite(api, services, resource);
    history(api, services, resource);
    if (resource.kind !== 'site') listAndDelete(api, services, resource);
    if (resource.kind === 'tag' || resource.kind === 'prompt') users(api, services, resource);
  }
}

function readAndWrite(
  api: Api,
  { catalog }: Services,
  { kind, name, path, ids, body, stored, refusals }: Resource,
): void {
  const common = { tags: [kind], params: strict(ids) };
  api.get(path, {
    schema: {
      ...common,
      operationId: `get${name}`,
      summary: `Read the ${kind}`,
      description: 'What this returns can be sent back with `PUT`.',
      response: { 200: json(`The ${kind}.`, stored, 'ETag'), ...problems('not_found') },
    },
    handler: ({ params }, reply) => {
      const { snapshot } = catalog.follower;
      return sendDocument(reply, present(existing(snapshot, kind, idOf(kind, params)), snapshot));
    },
  });

  api.put(path, {
    config,
    schema: {
      ...common,
      operationId: `put${name}`,
      summary: `Write the ${kind}`,
      description:
        'Replaces the whole document. It is in force on every replica when this returns. No change makes no new version.',
      querystring: WriteQuery,
      headers: PreconditionHeaders,
      body,
      response: {
        200: json('Replaced, or already the same.', stored, 'ETag'),
        ...(kind !== 'site' && { 201: json('Created.', stored, 'ETag') }),
        ...problems('version_conflict', ...BODY_PROBLEMS, ...refusals),
      },
    },
    async handler(request, reply) {
      const { params, body: fields } = request;
      for (const [field, id] of Object.entries(params)) {
        if ((fields[field] ?? id) !== id) throw invalidField([field], `must match "${id}" in the path, or be left out`);
      }
      const next = withoutMeta({ ...params, ...fields });
      const { document, created } = await catalog.documents.write(
        kind,
        idOf(kind, params),
        writeContext(request),
        () => next,
      );
      return sendDocument(reply, document, created ? 201 : 200);
    },
  });
}

function history(api: Api, { catalog }: Services, { kind, name, path, ids, stored, page, refusals }: Resource): void {
  const common = { tags: [kind], params: strict(ids) };
  api.get(`${path}/versions`, {
    schema: {
      ...common,
      operationId: `list${name}Versions`,
      summary: `List the ${kind}'s versions`,
      description: 'Newest first. A deleted document keeps its versions.',
      querystring: PageQuery,
      response: { 200: json('A page of versions.', page), ...problems('not_found') },
    },
    handler: ({ params, query, visit }) =>
      catalog.documents.versions(catalog.follower.snapshot, kind, idOf(kind, params), query, visit.signal),
  });

  api.get(`${path}/versions/:version`, {
    schema: {
      ...common,
      params: strict({ ...ids, version: OrdinalInUrl }),
      operationId: `get${name}Version`,
      summary: `Read a version of the ${kind}`,
      description: 'Its `meta.labels` are those of the document now.',
      response: { 200: json('The version.', stored), ...problems('not_found') },
    },
    handler: async ({ params }) =>
      present(await catalog.documents.version(kind, idOf(kind, params), params.version), catalog.follower.snapshot),
  });

  api.post(`${path}/rollback`, {
    config,
    schema: {
      ...common,
      operationId: `rollback${name}`,
      summary: `Roll the ${kind} back`,
      description: 'Writes an earlier version again as a new one. This also restores a deleted document.',
      querystring: WriteQuery,
      headers: PreconditionHeaders,
      body: VersionChoice,
      response: {
        200: json('The new version.', stored, 'ETag'),
        ...problems('not_found', 'version_conflict', ...BODY_PROBLEMS, ...refusals),
      },
    },
    async handler(request, reply) {
      const id = idOf(kind, request.params);
      const { document } = await catalog.documents.rollback(kind, id, request.body.version, writeContext(request));
      return sendDocument(reply, document);
    },
  });
}

function users(api: Api, { catalog }: Services, { kind, name, path, ids }: Resource): void {
  api.get(`${path}/users`, {
    schema: {
      tags: [kind],
      operationId: `list${name}Users`,
      summary: `List the ${kind}'s users`,
      description: `The newest and labelled versions that ${kind === 'tag' ? 'enable' : 'include'} it. It cannot be deleted while there are any.`,
      params: strict(ids),
      querystring: PageQuery,
      response: { 200: json('A page of users.', UserPage), ...problems('not_found') },
    },
    handler: ({ params, query }) => listUsers(catalog.follower.snapshot, { kind, id: idOf(kind, params) }, query),
  });
}

function listAndDelete(api: Api, { catalog }: Services, { kind, name, path, ids, page }: Resource): void {
  api.get(`/v1/${kind}s`, {
    schema: {
      tags: [kind],
      operationId: `list${name}s`,
      summary: `List ${kind}s`,
      description: 'Ordered by id.',
      querystring: SearchQuery,
      response: { 200: json(`A page of ${kind}s.`, page), ...problems() },
    },
    handler: ({ query }) => listDocuments(catalog.follower.snapshot, kind, query),
  });

  api.delete(path, {
    config,
    schema: {
      tags: [kind],
      operationId: `delete${name}`,
      summary: `Delete the ${kind}`,
      description: 'Its versions stay, and a rollback restores it. Its labels must be removed first.',
      params: strict(ids),
      querystring: WriteQuery,
      headers: PreconditionHeaders,
      response: {
        204: noContent('Deleted.'),
        ...problems(
          'not_found',
          'version_conflict',
          'in_use',
          ...BODY_PROBLEMS,
          ...(kind === 'prompt' ? [] : ['test_failed' as const]),
        ),
      },
    },
    async handler(request, reply) {
      await catalog.documents.delete(kind, idOf(kind, request.params), writeContext(request));
      return reply.code(204).send();
    },
  });
}
