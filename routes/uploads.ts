import { Transform, type Readable } from 'node:stream';
import type { Visit } from '../src/visit.js';
import type { Api } from './api.js';
import { SMALLEST_SHARE } from './visits.js';

/** A body takes its share of memory as it arrives, so a client that declares much and sends little holds little. */
export function limitUploads(api: Api): void {
  api.addHook('preParsing', (request, reply, payload, done) => {
    const chunked = request.headers['transfer-encoding'] !== undefined;
    const isSmall = !chunked && Number(request.headers['content-length'] ?? 0) < SMALLEST_SHARE;
    if (isSmall || request.raw.destroyed) return done(null, payload);

    const counted = counting(payload, request.visit);
    reply.raw.once('close', () => {
      // Node discards the rest of a body only if nothing has begun to read it.
      payload.unpipe(counted).resume();
      counted.destroy();
    });
    done(null, counted);
  });
}

/** Passes a body on, until there is no room for its bytes so far. */
function counting(body: Readable, visit: Visit): Transform {
  let bytes = 0;
  const counted = new Transform({
    transform(chunk: Buffer, _encoding, next) {
      try {
        visit.hold((bytes += chunk.length));
      } catch (error) {
        return next(error as Error);
      }
      next(null, chunk);
    },
  });
  // Fastify listens only while it reads, and a client that is still sending must get to its answer.
  counted.on('error', () => body.unpipe(counted).resume());
  return body.on('error', (error) => counted.destroy(error)).pipe(counted);
}
