import type { IncomingMessage, Server, ServerResponse } from 'node:http';
import type { FastifyBaseLogger, FastifyInstance, FastifyRequest } from 'fastify';
import type { ZodTypeProvider } from 'fastify-type-provider-zod';
import type { Registry } from 'prom-client';
import type { Caller, Role } from '../../../schemas/keys.js';
import type { ProblemCode } from '../../../schemas/problem.js';
import type { Visit } from '../../capacity/visit.js';
import type { Catalog } from '../../catalog/catalog.js';
import type { StoreUnavailable } from '../../store/failures.js';
import type { Engine, Served } from '../engine/engine.js';

export type Api = FastifyInstance<Server, IncomingMessage, ServerResponse, FastifyBaseLogger, ZodTypeProvider>;

/** Logs and measures an answer. Only a route that writes to the socket itself has to call it. */
export type RecordAnswer = (request: FastifyRequest, status: number) => void;

export interface Services {
  readonly catalog: Catalog;
  readonly engine: Engine;
  readonly metrics: Registry;
  readonly recordAnswer: RecordAnswer;
}

/** How a request ended, for its log line. */
export interface Outcome {
  readonly code?: ProblemCode;
  readonly cache?: string;
  readonly tokens?: number;
  readonly rollout?: string;
  readonly warnings?: readonly { code: string }[];
}

declare module 'fastify' {
  interface FastifyRequest {
    /** Set only on the routes that need a key. */
    caller: Caller;
    /**
     * Why the follower's snapshot was stale when the request was let in, if it was. The request keeps no snapshot of its
     * own, or a slow client could keep a whole old configuration in memory.
     */
    outage: StoreUnavailable | undefined;
    /** The body as it came, if there is one. */
    bytes: Buffer | undefined;
    visit: Visit;
    startedAt: number;
    outcome: Outcome | undefined;
    served: Served | undefined;
  }
  interface FastifyContextConfig {
    /** The least role that may call the route: by default `viewer` for GET and HEAD, else `admin`. */
    role?: Role;
    /** The route goes on answering while Postgres is out of reach. */
    servesStale?: boolean;
    /** With `?dryRun=true` the route writes nothing, and needs only the `viewer` role. */
    hasDryRun?: boolean;
    /** The handler reads and checks `request.bytes` itself, and `request.body` is not set. */
    takesBytes?: boolean;
  }
}
