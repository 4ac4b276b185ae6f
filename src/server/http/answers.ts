import type { OutgoingHttpHeaders } from 'node:http';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { byteLengthOf, type Bytes } from '../../compiler/tokens/byte-string.js';
import type { Answer } from '../engine/jobs.js';
import { sendBytes } from '../fast-path/send.js';
import type { RecordAnswer } from './api.js';

type Send = (request: FastifyRequest, reply: FastifyReply, answer: Answer<Bytes>, headers: OutgoingHttpHeaders) => void;

/** Sends the engine's answers, with the headers and the record that other answers get from hooks. */
export function answerSender(recordAnswer: RecordAnswer): Send {
  return (request, reply, { body, compiled }, headers) => {
    request.visit.hold(byteLengthOf(body));
    const cache = compiled?.cache;
    headers['x-request-id'] = request.id;
    if (cache) headers['x-cache'] = cache;
    if (request.outage) headers['x-stale'] = 'true';
    request.outcome = compiled;
    sendBytes(reply, headers, body, () => recordAnswer(request, 200));
  };
}
