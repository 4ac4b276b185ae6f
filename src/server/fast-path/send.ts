import type { OutgoingHttpHeaders } from 'node:http';
import type { FastifyReply } from 'fastify';
import { byteLengthOf, writeBytes, type Bytes } from '../../compiler/tokens/byte-string.js';
import { afterAnswering, afterSending } from './batch.js';

const SLAB_BYTES = 128 * 1024;
/** Answers are put together here. A socket nearly always takes one at once, and then the next can use the same memory. */
let free = Buffer.allocUnsafeSlow(SLAB_BYTES);

function assembled(body: readonly string[], length: number): Buffer {
  if (length > SLAB_BYTES) return writeBytes(body, Buffer.allocUnsafeSlow(length));
  if (length > free.length) free = Buffer.allocUnsafeSlow(SLAB_BYTES);
  return writeBytes(body, free);
}

/**
 * Sends an answer straight to the socket, in one write with the headers: Fastify's own path would encode the bytes
 * again. No hook of Fastify's runs, so `sent` must do their work.
 */
export function sendBytes(reply: FastifyReply, headers: OutgoingHttpHeaders, body: Bytes, sent: () => void): void {
  const length = (headers['content-length'] = byteLengthOf(body));
  reply.hijack();
  afterAnswering(() => {
    const response = reply.raw.writeHead(200, headers);
    const bytes = Buffer.isBuffer(body) ? body : assembled(body, length);
    // `end(bytes)` would add an empty second write, and Node takes a slower path for two.
    response.cork();
    response.write(bytes);
    response.uncork();
    // What still waits to be sent keeps its part of the slab.
    if (response.writableLength > 0 && bytes.buffer === free.buffer) free = free.subarray(length);
    response.end();
  });
  afterSending(sent);
}
