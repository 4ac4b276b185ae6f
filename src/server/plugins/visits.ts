import type { Socket } from 'node:net';
import type { FastifyReply } from 'fastify';
import { MEMORY } from '../../capacity/memory.js';
import { overloaded } from '../../capacity/queue.js';
import type { Visit } from '../../capacity/visit.js';
import { memoize } from '../../memoize.js';
import { Problem } from '../../problem.js';
import type { Api } from '../http/api.js';

/** Less than this is no more than a connection costs, and is not counted. */
export const SMALLEST_SHARE = 32 * 1024;
/** Large requests leave some room that only shares below this size can take. */
const LARGE_SHARE = 256 * 1024;
const ROOM_FOR_LARGE = MEMORY.requests * 0.9;

interface Ledger {
  heldBytes: number;
}

/** An answer that waits behind another on its connection hears nothing when that closes, so the socket is asked too. */
const endingsOn = memoize((socket: Socket) => {
  const endings = new Set<() => void>();
  socket.once('close', () => endings.forEach((end) => end()));
  return endings;
});

/** Most requests hold little and never wait. They pay for no listener and no signal. */
class HttpVisit implements Visit {
  #bytes = 0;
  #state: 'unwatched' | 'open' | 'ended' = 'unwatched';
  #controller: AbortController | undefined;

  constructor(
    private readonly reply: FastifyReply,
    private readonly ledger: Ledger,
  ) {}

  get signal(): AbortSignal {
    this.#controller ??= new AbortController();
    if (this.#hasEnded()) this.#controller.abort(hungUp());
    return this.#controller.signal;
  }

  hold(bytes: number): void {
    if (bytes < SMALLEST_SHARE || bytes <= this.#bytes) return;
    if (this.#hasEnded()) throw hungUp();
    const others = this.ledger.heldBytes - this.#bytes;
    // A request that is alone gets what it needs: trying again would not help it.
    const fits = others === 0 || others + bytes <= (bytes < LARGE_SHARE ? MEMORY.requests : ROOM_FOR_LARGE);
    this.#resize(fits ? bytes : 0);
    if (!fits) throw overloaded('large requests and answers');
  }

  #resize(bytes: number): void {
    this.ledger.heldBytes += bytes - this.#bytes;
    this.#bytes = bytes;
  }

  #hasEnded(): boolean {
    if (this.#state === 'unwatched') this.#watch();
    return this.#state === 'ended';
  }

  #watch(): void {
    const { raw, request } = this.reply;
    this.#state = request.raw.socket.destroyed || raw.closed ? 'ended' : 'open';
    if (this.#state === 'ended') return;
    const endings = endingsOn(request.raw.socket);
    const end = (): void => {
      endings.delete(end);
      this.#state = 'ended';
      this.#resize(0);
      this.#controller?.abort(hungUp());
    };
    endings.add(end);
    raw.once('close', end);
  }
}

function hungUp(): Problem {
  return new Problem('request_timeout', 'The client closed the connection before its answer.');
}

/** Gives each request its `visit`, and counts the answers that Fastify sends against it. */
export function trackVisits(app: Api): void {
  const ledger: Ledger = { heldBytes: 0 };
  app.addHook('onRequest', (request, reply, done) => {
    request.visit = new HttpVisit(reply, ledger);
    done();
  });
  app.addHook('onSend', (request, reply, payload, done) => {
    // The string, and its bytes on their way to the socket. An error must get out whatever its size.
    if (typeof payload === 'string' && reply.statusCode < 400) request.visit.hold(payload.length * 3);
    done(null, payload);
  });
}
