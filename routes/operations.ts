import { z } from 'zod';
import type { Api, Services } from '../src/server/http/api.js';
import { errorResponses, json, plainText, problems } from '../src/server/http/responses.js';

const Health = z.object({ status: z.literal('ok') }).meta({ id: 'Health', description: 'The process is up.' });
const Readiness = z
  .object({ status: z.literal('ok'), stale: z.boolean().describe('Postgres is out of reach.') })
  .meta({ id: 'Readiness', description: 'The replica can compile.' });

/** Open, for load balancers. */
export function probeRoutes(app: Api, { catalog }: Services): void {
  app.get('/healthz', {
    schema: {
      tags: ['operations'],
      operationId: 'getHealth',
      summary: 'Is the process up?',
      description: 'Depends on nothing else.',
      security: [],
      response: { 200: json('It is.', Health) },
    },
    handler: () => ({ status: 'ok' }),
  });

  app.get('/readyz', {
    schema: {
      tags: ['operations'],
      operationId: 'getReadiness',
      summary: 'Can this replica compile?',
      description: 'Stays green without Redis, and without Postgres for up to `PROMPTC_MAX_STALE_S`.',
      security: [],
      response: { 200: json('It can.', Readiness), ...errorResponses(['unavailable']) },
    },
    handler: async () => ({ status: 'ok', stale: (await catalog.follower.fresh()).outage !== undefined }),
  });
}

export function metricsRoute(api: Api, { metrics }: Services): void {
  api.get('/metrics', {
    config: { servesStale: true },
    schema: {
      tags: ['operations'],
      operationId: 'getMetrics',
      summary: 'Read the metrics',
      description: "This replica's, for Prometheus.",
      response: { 200: plainText('The metrics.'), ...problems() },
    },
    handler: async (_request, reply) => reply.type(metrics.contentType).send(await metrics.metrics()),
  });
}
