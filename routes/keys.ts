import { Id, NoteQuery, PageQuery, strict } from '../schemas/common.js';
import { Caller, IssuedKey, KeyPage, KeyRequest } from '../schemas/keys.js';
import type { Api, Services } from '../src/server/http/api.js';
import { BODY_PROBLEMS, json, noContent, problems } from '../src/server/http/responses.js';
import { writeContext } from '../src/server/http/write-context.js';

export function keyRoutes(api: Api, { catalog: { keys, follower } }: Services): void {
  api.post('/v1/keys', {
    schema: {
      tags: ['keys'],
      operationId: 'createKey',
      summary: 'Make a key',
      description: 'The secret is in this answer and nowhere else: only its hash is stored.',
      querystring: NoteQuery,
      body: KeyRequest,
      response: { 201: json('The new key.', IssuedKey), ...problems('in_use', ...BODY_PROBLEMS) },
    },
    handler: async (request, reply) =>
      reply
        .code(201)
        .header('cache-control', 'no-store')
        .send(await keys.issue(request.body, writeContext(request))),
  });

  api.get('/v1/keys', {
    config: { role: 'admin' },
    schema: {
      tags: ['keys'],
      operationId: 'listKeys',
      summary: 'List keys',
      description: "Ordered by id. The server's own admin key is not among them.",
      querystring: PageQuery,
      response: { 200: json('A page of keys.', KeyPage), ...problems() },
    },
    handler: ({ query }) => keys.list(follower.snapshot, query),
  });

  api.delete('/v1/keys/:id', {
    schema: {
      tags: ['keys'],
      operationId: 'revokeKey',
      summary: 'Revoke a key',
      description: 'No replica accepts the key once this returns.',
      params: strict({ id: Id }),
      querystring: NoteQuery,
      response: { 204: noContent('Revoked.'), ...problems('not_found', ...BODY_PROBLEMS) },
    },
    async handler(request, reply) {
      await keys.revoke(request.params.id, writeContext(request));
      return reply.code(204).send();
    },
  });

  api.get('/v1/me', {
    config: { servesStale: true },
    schema: {
      tags: ['keys'],
      operationId: 'getCaller',
      summary: 'Identify the key',
      description: 'The name, role and id of the key that made this call.',
      response: { 200: json('The caller.', Caller), ...problems() },
    },
    handler: ({ caller }) => caller,
  });
}
