import { FeedPage, FeedQuery } from '../schemas/feed.js';
import type { Api, Services } from '../src/server/http/api.js';
import { json, JSON_TYPE, problems } from '../src/server/http/responses.js';
import { unknownKey } from '../src/server/plugins/auth.js';

export function feedRoutes(api: Api, { catalog: { feed } }: Services): void {
  api.addHook('preClose', async () => feed.stop());

  api.get('/v1/feed', {
    config: { role: 'compile' },
    schema: {
      tags: ['config'],
      operationId: 'followConfig',
      summary: 'Follow the configuration',
      description:
        "What `promptc/client` keeps its copy with: the documents and labels, and prompts' older versions. " +
        'It has only the fields that a compile reads.',
      querystring: FeedQuery,
      response: { 200: json('A page of changes.', FeedPage), ...problems() },
    },
    async handler({ query, visit, caller: { keyId } }, reply) {
      const page = await feed.next(query, visit, (snapshot) => {
        if (keyId !== undefined && !snapshot.get('key', keyId)) throw unknownKey();
      });
      return reply
        .type(JSON_TYPE)
        .header('cache-control', 'no-store')
        .send(page as unknown as FeedPage);
    },
  });
}
