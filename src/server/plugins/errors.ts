import { STATUS_CODES } from 'node:http';
import type { Socket } from 'node:net';
import type { FastifyError, FastifyReply, FastifyRequest } from 'fastify';
import { LIMITS } from '../../../schemas/limits.js';
import type { ProblemCode } from '../../../schemas/problem.js';
import type { Catalog } from '../../catalog/catalog.js';
import type { Log } from '../../log.js';
import { messageOf, Problem } from '../../problem.js';
import { quote } from '../../quote.js';
import { StoreUnavailable } from '../../store/failures.js';
import { PROBLEM_TYPE } from '../http/responses.js';

const METHODS = ['GET', 'HEAD', 'PUT', 'POST', 'PATCH', 'DELETE'];
const LACKING = new Set<ProblemCode>(['not_found', 'unknown_app', 'unknown_prompt', 'unknown_tag']);

export function errorHandler(
  catalog: Catalog,
  log: Log,
): (error: Error, request: FastifyRequest, reply: FastifyReply) => void {
  return (error, request, reply) => {
    const problem = problemOf(error, request);
    if (problem.code === 'internal') log.error({ reqId: request.id, err: error }, 'unexpected error');
    // An outage is logged once, not for each request that it fails.
    if (error instanceof StoreUnavailable && error !== catalog.follower.outage) {
      log.warn({ reqId: request.id, cause: messageOf(error.cause) }, 'a query failed');
    }
    sendProblem(problem, request, reply);
  };
}

function sendProblem(problem: Problem, request: FastifyRequest, reply: FastifyReply): void {
  request.outcome = { code: problem.code };
  if (problem.status === 401) reply.header('www-authenticate', 'Bearer');
  if (problem.status === 503) reply.header('retry-after', '1');
  if (!request.raw.complete) letUploadFinish(request, reply);
  // A malformed URL is answered before any hook runs.
  reply.header('x-request-id', request.id);
  reply.code(problem.status).type(PROBLEM_TYPE).send(JSON.stringify(problem));
}

/**
 * Closing a socket with unread bytes resets it, and a client that is still sending would never see the answer.
 * Left open, Node discards the rest of the body, for no longer than the request timeout.
 */
function letUploadFinish({ raw: { socket } }: FastifyRequest, reply: FastifyReply): void {
  reply.removeHeader('connection');
  // For a client that asked to close, end only our half.
  if (!reply.raw.shouldKeepAlive) socket.destroySoon = () => void socket.end();
}

export function unsupportedMediaType(request: FastifyRequest): Problem {
  const wanted = request.routeOptions.schema?.consumes?.[0] ?? 'application/json';
  return new Problem('unsupported_media_type', `This route reads ${wanted}. Add the header "Content-Type: ${wanted}".`);
}

export function sendNotFound(request: FastifyRequest, reply: FastifyReply): void {
  const [url = ''] = request.url.split('?');
  const route = quote(`${request.method} ${url}`);
  const methods = METHODS.filter((method) => request.server.findRoute({ method, url }));
  // A route that has the method gets here too, when it has no such file.
  const allowed = methods.includes(request.method) ? '' : methods.join(', ');
  if (allowed) reply.header('allow', allowed);
  const problem = allowed
    ? new Problem('method_not_allowed', `There is no route ${route}. That path takes ${allowed}.`)
    : new Problem('not_found', `There is no route ${route}. /docs lists them all.`);
  sendProblem(problem, request, reply);
}

function isLackOfDocument({ code, extras }: Problem): boolean {
  return LACKING.has(code) || extras.partial !== undefined;
}

function problemOf(error: Error, request: FastifyRequest): Problem {
  if (error instanceof Problem) {
    const { outage } = request;
    if (!outage || !isLackOfDocument(error)) return error;
    const cause = `${outage.summary}, so this replica may lack a recent write. Try again.`;
    return new Problem('unavailable', `${cause} By what it has: ${error.message}`);
  }
  const { statusCode = 500, code } = error as FastifyError;
  if (statusCode === 413)
    return new Problem('too_large', `The body is larger than ${LIMITS.bodyBytes / 2 ** 20} MiB. Send less at once.`);
  if (statusCode === 415) return unsupportedMediaType(request);
  if (statusCode === 403 || statusCode === 404) return new Problem('not_found', 'There is no such file.');
  if (statusCode < 500 || code === 'ECONNRESET') return new Problem('invalid_request', error.message, { errors: [] });
  return new Problem('internal', `promptc failed on this request. Its log has the cause, under the id ${request.id}.`);
}

/** For what never became a request: bytes that are not HTTP, and clients that are too slow. */
export function answerClientError(error: Error & { code?: string }, socket: Socket): void {
  if (!socket.writable) return void socket.destroy();
  const problem =
    error.code === 'ERR_HTTP_REQUEST_TIMEOUT'
      ? new Problem('request_timeout', 'The request took too long to arrive. Send it again.')
      : new Problem('invalid_request', `This is not a valid HTTP request (${error.message}).`, { errors: [] });
  const body = JSON.stringify(problem);
  const headers = `Connection: close\r\nContent-Type: ${PROBLEM_TYPE}\r\nContent-Length: ${Buffer.byteLength(body)}`;
  socket.write(`HTTP/1.1 ${problem.status} ${STATUS_CODES[problem.status]}\r\n${headers}\r\n\r\n${body}`);
  socket.destroySoon();
}
