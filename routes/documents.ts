import type { z } from 'zod';
import { PageQuery, SearchQuery, strict } from '../schemas/common.js';
import * as schemas from '../schemas/documents.js';
import type { JsonObject } from '../schemas/json.js';
import type { ProblemCode } from '../schemas/problem.js';
import { existing, listDocuments, present } from '../src/catalog/documents.js';
import { idOf, withoutMeta, type DocumentKind } from '../src/catalog/read/kinds.js';
import { invalidField } from '../src/problem.js';
import type { Api, Services } from '../src/server/http/api.js';
import { BODY_PROBLEMS, json, noContent, problems, TEMPLATE_PROBLEMS } from '../src/server/http/responses.js';
import { PreconditionHeaders, sendDocument, writeContext } from '../src/server/http/write-context.js';

interface Resource {
  readonly kind: DocumentKind;
  /** As it stands in operation ids. */
  readonly name: string;
  readonly path: string;
  readonly ids: Record<string, z.ZodString>;
  readonly body: z.ZodType<JsonObject>;
  readonly stored: z.ZodType;
  readonly page: z.ZodType;
  readonly refusals: readonly ProblemCode[];
}

const { Tag, App, Prompt } = schemas;

const RESOURCES: Resource[] = [
  {
    kind: 'site',
    name: 'Site',
    path: '/v1/site',
    ids: {},
    body: schemas.SiteBody,
    stored: schemas.StoredSite,
    page: schemas.SitePage,
    refusals: ['unknown_tag'],
  },
  {
    kind: 'tag',
    name: 'Tag',
    path: '/v1/tags/:scope/:tag',
    ids: { scope: Tag.shape.scope, tag: Tag.shape.tag },
    body: schemas.TagBody,
    stored: schemas.StoredTag,
    page: schemas.TagPage,
    refusals: ['unsafe_integer'],
  },
  {
    kind: 'app',
    name: 'App',
    path: '/v1/apps/:chatAppId',
    ids: { chatAppId: App.shape.chatAppId },
    body: schemas.AppBody,
    stored: schemas.StoredApp,
    page: schemas.AppPage,
    refusals: ['unknown_tag'],
  },
  {
    kind: 'prompt',
    name: 'Prompt',
    path: '/v1/prompts/:name',
    ids: { name: Prompt.shape.name },
    body: schemas.PromptBody,
    stored: schemas.StoredPrompt,
    page: schemas.PromptPage,
    refusals: TEMPLATE_PROBLEMS,
  },
];

export function documentRoutes(api: Api, services: Services): void {
  for (const resource of RESOURCES) {
    readAndWrite(api, services, resource);
    history(api, services, resource);
    if (resource.kind !== 'site') listAndDelete(api, services, resource);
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
    schema: {
      ...common,
      operationId: `put${name}`,
      summary: `Write the ${kind}`,
      description:
        'Replaces the whole document. It is in force on every replica when this returns. No change makes no new version.',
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

  api.post(`${path}/rollback`, {
    schema: {
      ...common,
      operationId: `rollback${name}`,
      summary: `Roll the ${kind} back`,
      description: 'Writes an earlier version again as a new one. This also restores a deleted document.',
      headers: PreconditionHeaders,
      body: schemas.VersionChoice,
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
    schema: {
      tags: [kind],
      operationId: `delete${name}`,
      summary: `Delete the ${kind}`,
      description: `Its versions stay, and a rollback restores it.${kind === 'prompt' ? ' Its labels must be removed first.' : ''}`,
      params: strict(ids),
      headers: PreconditionHeaders,
      response: {
        204: noContent('Deleted.'),
        ...problems('not_found', 'version_conflict', ...BODY_PROBLEMS, ...(kind === 'app' ? [] : ['in_use' as const])),
      },
    },
    async handler(request, reply) {
      await catalog.documents.delete(kind, idOf(kind, request.params), writeContext(request));
      return reply.code(204).send();
    },
  });
}
