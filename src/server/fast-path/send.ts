import type { OutgoingHttpHeaders } from 'node:http';
import type { FastifyReply, FastifyRequest } from 'fastify';
import type { Answer } from '../engine/jobs.js';
import type { RecordAnswer } from '../plugins/request-log.js';
import { afterAnswering, afterSending } from './batch.js';

type Send = (
  request: FastifyRequest,
  reply: FastifyReply,
  answer: Answer<string | Buffer>,
  headers: OutgoingHttpHeaders,
) => void;

/** Straight to the socket, in one write with the headers: Fastify's own path would encode the bytes again. */
export function sender(recordAnswer: RecordAnswer): Send {
  return (request, reply, { body, compiled }, headers) => {
    request.visit.hold(body.length);
    const cache = compiled?.cache;
    headers['content-length'] = body.length;
    headers['x-request-id'] = request.id;
    if (cache) headers['x-cache'] = cache;
    if (request.outage) headers['x-stale'] = 'true';
    request.outcome = { cache, tokens: compiled?.tokens, warnings: compiled?.warnings };
    reply.hijack();
    afterAnswering(() => reply.raw.writeHead(200, headers).end(body, 'latin1'));
    afterSending(() => recordAnswer(request, 200));
  };
}
