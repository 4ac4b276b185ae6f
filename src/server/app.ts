import Fastify from 'fastify';
import type { ZodTypeProvider } from 'fastify-type-provider-zod';
import { compileRoutes } from '../../routes/compile.js';
import { configRoutes } from '../../routes/config.js';
import { consoleRoutes } from '../../routes/console.js';
import { documentRoutes } from '../../routes/documents.js';
import { feedRoutes } from '../../routes/feed.js';
import { keyRoutes } from '../../routes/keys.js';
import { metricsRoute, probeRoutes } from '../../routes/operations.js';
import { labelRoutes } from '../../routes/labels.js';
import { promptRoutes } from '../../routes/prompts.js';
import { LIMITS } from '../../schemas/limits.js';
import type { Catalog } from '../catalog/catalog.js';
import type { Compiler } from '../compiler/compile.js';
import type { Log } from '../log.js';
import { Engine } from './engine/engine.js';
import { Jobs } from './engine/jobs.js';
import type { Api, Services } from './http/api.js';
import { requireKeys } from './plugins/auth.js';
import { accept } from './plugins/bodies.js';
import { answerClientError, errorHandler, sendNotFound } from './plugins/errors.js';
import { createMetrics } from './plugins/metrics.js';
import { describeApi } from './plugins/openapi.js';
import { logRequests, requestIds } from './plugins/request-log.js';
import { limitUploads } from './plugins/uploads.js';
import { validateWithZod } from './plugins/validation.js';
import { trackVisits } from './plugins/visits.js';

export interface Timeouts {
  readonly headersMs: number;
  readonly requestMs: number;
  /** For a client that stops reading its answer. */
  readonly silenceMs: number;
}

const TIMEOUTS: Timeouts = { headersMs: 10_000, requestMs: 30_000, silenceMs: 120_000 };

export async function buildApp(
  catalog: Catalog,
  compiler: Compiler,
  log: Log,
  timeouts: Timeouts = TIMEOUTS,
): Promise<Api> {
  const sendError = errorHandler(catalog, log);
  // Fastify gets no logger: with one it does more for each request than `logRequests` does to write its line.
  const app = Fastify({
    genReqId: requestIds(),
    bodyLimit: LIMITS.bodyBytes,
    requestTimeout: timeouts.requestMs,
    connectionTimeout: timeouts.silenceMs,
    http: { headersTimeout: timeouts.headersMs, connectionsCheckingInterval: timeouts.headersMs / 10 },
    routerOptions: { maxParamLength: 16_384 },
    // A request that arrives on an open connection during a stop is still answered.
    return503OnClosing: false,
    frameworkErrors: sendError,
    clientErrorHandler: answerClientError,
  }).withTypeProvider<ZodTypeProvider>();

  for (const field of ['caller', 'outage', 'bytes', 'visit', 'startedAt', 'outcome', 'served'])
    app.decorateRequest(field);
  app.setErrorHandler(sendError);
  app.setNotFoundHandler(sendNotFound);
  // Only routes that need a key read a body.
  app.removeAllContentTypeParsers();
  trackVisits(app);
  const metrics = createMetrics(catalog);
  const services: Services = {
    catalog,
    engine: new Engine(catalog, new Jobs(compiler)),
    metrics: metrics.registry,
    recordAnswer: logRequests(app, metrics, log),
  };
  validateWithZod(app, catalog);
  closeConnectionsOnStop(app);

  await describeApi(app);
  probeRoutes(app, services);
  await consoleRoutes(app);
  await app.register(async (api: Api) => {
    requireKeys(api, catalog);
    limitUploads(api);
    accept(api, 'application/json');
    for (const addRoutes of [
      compileRoutes,
      documentRoutes,
      labelRoutes,
      promptRoutes,
      configRoutes,
      feedRoutes,
      keyRoutes,
      metricsRoute,
    ]) {
      addRoutes(api, services);
    }
  });
  return app;
}

/** Node closes the idle connections once. One that was busy then would keep the process up until it timed out. */
function closeConnectionsOnStop(app: Api): void {
  let timer: NodeJS.Timeout | undefined;
  app.addHook('preClose', async () => {
    timer = setInterval(() => app.server.closeIdleConnections(), 100);
  });
  app.addHook('onClose', async () => clearInterval(timer));
}
