import type { FastifyRequest, preHandlerHookHandler } from 'fastify';
import type { z } from 'zod';
import type { Catalog } from '../../catalog/catalog.js';
import { bodyNameOf } from '../../catalog/write/write-bodies.js';
import { validate } from '../../input/validate.js';
import { invalidField, Problem } from '../../problem.js';
import type { Api } from '../http/api.js';
import { NO_BYTES } from './bodies.js';

export function validateWithZod(app: Api, catalog: Catalog): void {
  app.setValidatorCompiler(({ schema, httpPart }) => (input: unknown) => {
    try {
      // A body is still bytes here. It is checked where it is read, which may be in a worker.
      return httpPart === 'body' || { value: validate(schema as z.ZodType, input) };
    } catch (error) {
      if (error instanceof Problem) return { error };
      throw error;
    }
  });
  // Response schemas describe; tests hold the answers against them.
  app.setSerializerCompiler(() => (data) => JSON.stringify(data));

  app.addHook('onRoute', (route) => {
    // Browsers, probes and scrapers add parameters of their own to the other routes.
    if (!route.url.startsWith('/v1/')) return;
    const { querystring, body } = route.schema ?? {};
    const readsBody = body && !route.config?.takesBytes;
    route.preHandler = [
      ...(querystring ? [] : [refuseQuery]),
      ...(readsBody ? [bodyReader(catalog, body as z.ZodType)] : []),
    ];
  });
}

/** A compile or a read that ignored `?label=production` would serve drafts. */
const refuseQuery: preHandlerHookHandler = (request, _reply, done) => {
  const [name] = request.url.includes('?') ? Object.keys(request.query as object) : [];
  done(name === undefined ? undefined : invalidField([name.slice(0, 200)], 'this route takes no query parameters'));
};

function bodyReader(
  { checker, dryRunChecker }: Catalog,
  schema: z.ZodType,
): (request: FastifyRequest) => Promise<void> {
  const name = bodyNameOf(schema);
  return async (request) => {
    const { dryRun } = request.query as { dryRun?: boolean };
    const writesNothing = dryRun || request.routeOptions.config.role === 'viewer';
    request.body = await (writesNothing ? dryRunChecker : checker).readBody(
      name,
      request.bytes ?? NO_BYTES,
      request.visit,
    );
  };
}
