import { Transform, type Readable } from 'node:stream';
import { LIMITS } from '../schemas/limits.js';
import { overloaded } from '../src/queue.js';
import type { Api } from './api.js';

const LARGE_BODY_BYTES = 256 * 1024;
const MOST_LARGE_BYTES_IN_FLIGHT = 16 * LIMITS.bodyBytes;

/** Bounds the memory that large uploads can hold at once. */
export function limitUploads(api: Api): void {
  let inFlight = 0;
  api.addHook('preParsing', (request, reply, payload, done) => {
    const chunked = request.headers['transfer-encoding'] !== undefined;
    const declared = Number(request.headers['content-length'] ?? 0);
    if ((!chunked && !isLarge(declared)) || request.raw.destroyed) return done(null, payload);

    let held = 0;
    let released = false;
    const hold = (bytes: number): Error | null => {
      if (released || !isLarge(bytes)) return null;
      if (inFlight - held + bytes > MOST_LARGE_BYTES_IN_FLIGHT) return overloaded('large uploads');
      inFlight += bytes - held;
      held = bytes;
      return null;
    };
    const counted = chunked ? counting(payload, hold) : undefined;
    const release = (): void => {
      if (!released) inFlight -= held;
      released = true;
    };
    request.raw.once('close', release);
    reply.raw.once('close', () => {
      release();
      if (!counted) return;
      // Node discards the rest of a body only if nothing has begun to read it.
      payload.unpipe(counted).resume();
      counted.destroy();
    });
    done(hold(declared), counted ?? payload);
  });
}

/** Past the body limit, Fastify holds no more and answers 413. */
function isLarge(bytes: number): boolean {
  return bytes >= LARGE_BODY_BYTES && bytes <= LIMITS.bodyBytes;
}

/** Passes a body of unknown length on, until `check` refuses the count of its bytes so far. */
function counting(body: Readable, check: (bytes: number) => Error | null): Transform {
  let bytes = 0;
  const counted = new Transform({
    transform: (chunk: Buffer, _encoding, next) => next(check((bytes += chunk.length)), chunk),
  });
  // Fastify listens only while it reads, and a client that is still sending must get to its answer.
  counted.on('error', () => body.unpipe(counted).resume());
  return body.on('error', (error) => counted.destroy(error)).pipe(counted);
}
