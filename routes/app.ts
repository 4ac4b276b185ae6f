import Fastify from 'fastify';
import type { ZodTypeProvider } from 'fastify-type-provider-zod';
import { LIMITS } from '../schemas/limits.js';
import type { Catalog } from '../src/catalog/catalog.js';
import type { Log } from '../src/log.js';
import { Engine } from '../src/service/engine.js';
import type { Api, Services } from './api.js';
import { accept } from './bodies.js';
import { compileRoutes } from './compile.js';
import { configRoutes } from './config.js';
import { consoleRoutes } from './console.js';
import { documentRoutes } from './documents.js';
import { answerClientError, errorHandler, sendNotFound } from './errors.js';
import { guard } from './guard.js';
import { keyRoutes } from './keys.js';
import { createMetrics } from './metrics.js';
import { observe, requestIds } from './observe.js';
import { describeApi } from './openapi.js';
import { metricsRoute, probeRoutes } from './operations.js';
import { promptRoutes } from './prompts.js';
import { limitUploads } from './uploads.js';
import { validateWithZod } from './validation.js';
import { trackVisits } from './visits.js';

export interface Timeouts {
  readonly headersMs: number;
  readonly requestMs: number;
  /** For a client that stops reading its answer. */
  readonly silenceMs: number;
}

const TIMEOUTS: Timeouts = { headersMs: 10_000, requestMs: 30_000, silenceMs: 120_000 };

export async function buildApp(catalog: Catalog, log: Log, timeouts: Timeouts = TIMEOUTS): Promise<Api> {
  const sendError = errorHandler(catalog, log);
  // Fastify gets no logger: with one it does more for each request than `observe` does to write its line.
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

  for (const field of ['caller', 'outage', 'bytes', 'visit', 'startedAt', 'outcome']) app.decorateRequest(field);
  app.setErrorHandler(sendError);
  app.setNotFoundHandler(sendNotFound);
  // Only guarded routes read a body.
  app.removeAllContentTypeParsers();
  trackVisits(app);
  const metrics = createMetrics(catalog);
  const services: Services = {
    catalog,
    engine: new Engine(catalog),
    metrics,
    recordAnswer: observe(app, metrics, log),
  };
  validateWithZod(app, catalog);
  closeConnectionsOnStop(app);

  await describeApi(app);
  probeRoutes(app, services);
  await consoleRoutes(app);
  await app.register(async (api: Api) => {
    guard(api, catalog);
    limitUploads(api);
    accept(api, 'application/json');
    for (const addRoutes of [compileRoutes, documentRoutes, promptRoutes, configRoutes, keyRoutes, metricsRoute]) {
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
