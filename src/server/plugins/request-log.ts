import { randomBytes } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import type { Log } from '../../log.js';
import type { Api, RecordAnswer } from '../http/api.js';
import type { Metrics } from './metrics.js';

const PLAIN_ID = /^[\w.:=/+-]{1,128}$/;
/** Programs repeat these by themselves. */
const ROUTINE = new Set(['getHealth', 'getReadiness', 'followConfig']);

/** Keeps a caller's own id, if it is safe to put in a header and a log. */
export function requestIds(): (request: IncomingMessage) => string {
  const prefix = randomBytes(4).toString('hex');
  let count = 0;
  return ({ headers: { 'x-request-id': given } }) =>
    typeof given === 'string' && PLAIN_ID.test(given) ? given : `${prefix}-${++count}`;
}

/** One log line and one set of measurements for each answer. Of what was sent, they hold only ids and a label. */
export function logRequests(app: Api, metrics: Metrics, log: Log): RecordAnswer {
  const record: RecordAnswer = (request, status) => {
    const operation = request.routeOptions.schema?.operationId ?? 'other';
    const { outcome, served, startedAt } = request;
    const ms = performance.now() - startedAt;
    metrics.record(operation, status, ms / 1000, request);
    log[ROUTINE.has(operation) && status === 200 ? 'debug' : 'info'](
      {
        reqId: request.id,
        operation,
        status,
        ms: Math.round(ms * 100) / 100,
        // Open routes have no caller.
        caller: request.caller?.name,
        code: outcome?.code,
        cache: outcome?.cache,
        tokens: outcome?.tokens,
        app: served?.app,
        prompt: served?.prompt,
        label: served?.label,
        version: served?.version,
        rollout: outcome?.rollout,
        revision: served?.revision,
      },
      'request',
    );
  };
  app.addHook('onRequest', (request, _reply, done) => {
    request.startedAt = performance.now();
    done();
  });
  app.addHook('onSend', (request, reply, payload, done) => {
    reply.header('x-request-id', request.id);
    record(request, reply.statusCode);
    done(null, payload);
  });
  return record;
}
