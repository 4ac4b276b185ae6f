import type { OutgoingHttpHeaders } from 'node:http';
import type { FastifyReply } from 'fastify';
import { afterAnswering, afterSending } from './batch.js';

/**
 * Sends a byte string straight to the socket, in one write with the headers: Fastify's own path would encode the bytes
 * again. No hook of Fastify's runs, so `sent` must do their work.
 */
export function sendBytes(
  reply: FastifyReply,
  headers: OutgoingHttpHeaders,
  body: string | Buffer,
  sent: () => void,
): void {
  headers['content-length'] = body.length;
  reply.hijack();
  afterAnswering(() => {
    const response = reply.raw.writeHead(200, headers);
    // `end(body)` would add an empty second write, and Node takes a slower path for two.
    response.cork();
    response.write(body, 'latin1');
    response.uncork();
    response.end();
  });
  afterSending(sent);
}
