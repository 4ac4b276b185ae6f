import http from 'node:http';
import https from 'node:https';
import { isJsonObject, type JsonObject } from '../../schemas/json.js';
import { messageOf, Problem } from '../problem.js';

/** Below the 72 s for which the service keeps an idle connection, and the 60 s of many load balancers. */
const IDLE_MS = 55_000;

export interface Call {
  readonly path: string;
  /** Makes it a POST. */
  readonly body?: Buffer;
  readonly timeoutMs: number;
  /** For a long poll: how long the service may wait, on top of `timeoutMs`. */
  readonly waitMs?: number;
  /** A field that promptc's answer has, which tells it from any other server's. */
  readonly expects: string;
  /** Makes it a call in the background, which does not keep the process alive. */
  readonly signal?: AbortSignal;
}

export interface Reply {
  readonly answer: JsonObject;
  readonly json: Buffer;
  readonly isStale: boolean;
}

interface Exchange {
  readonly status: number;
  readonly json: Buffer;
  readonly isStale: boolean;
}

/** The service gave no verdict: it is out of reach or failing, or something else answered in its place. */
export class Outage extends Problem {
  constructor(
    detail: string,
    readonly timedOut = false,
  ) {
    super('unavailable', detail);
  }
}

/** Calls one service. `fetch` would not do: a request of its own always keeps the process alive. */
export class Service {
  readonly #transport: typeof http | typeof https;
  readonly #agent: http.Agent;
  /** Without the password that a URL may hold. */
  readonly name: string;

  constructor(
    url: URL,
    private readonly key: string,
  ) {
    this.name = url.origin + url.pathname.replace(/\/+$/, '');
    this.#transport = url.protocol === 'https:' ? https : http;
    this.#agent = new this.#transport.Agent({ keepAlive: true, timeout: IDLE_MS });
  }

  /** Throws the service's refusal, or an `Outage`. */
  async call(call: Call): Promise<Reply> {
    const { status, json, isStale } = await this.#exchange(call);
    const answer = parseOrNothing(json);
    if (status === 200 && isJsonObject(answer) && call.expects in answer) return { answer, json, isStale };
    const problem = Problem.fromJSON(answer);
    if (!problem) throw new Outage(`${this.name} answered ${status}, and not as promptc does.`);
    throw status >= 500 ? new Outage(`${this.name} answered ${status}: ${problem.message}`) : problem;
  }

  close(): void {
    this.#agent.destroy();
  }

  #exchange({ path, body, timeoutMs, waitMs = 0, signal }: Call): Promise<Exchange> {
    const headers = { authorization: `Bearer ${this.key}`, ...(body && { 'content-type': 'application/json' }) };
    const options = { method: body ? 'POST' : 'GET', headers, agent: this.#agent, signal };
    let timer: NodeJS.Timeout;
    return new Promise<Exchange>((resolve, reject) => {
      let [request, isOver] = [undefined as http.ClientRequest | undefined, false];
      const fail = (cause: string, timedOut?: boolean): void => {
        if (isOver) return;
        isOver = true;
        reject(new Outage(`Cannot reach ${this.name} (${cause}).`, timedOut));
        request?.destroy();
      };
      const send = (): void => {
        request = this.#transport.request(this.name + path, options, (response) => {
          const chunks: Buffer[] = [];
          response.on('data', (chunk: Buffer) => chunks.push(chunk)).on('error', (error) => fail(messageOf(error)));
          response.on('end', () => {
            isOver = true;
            const isStale = response.headers['x-stale'] === 'true';
            resolve({ status: response.statusCode ?? 0, json: Buffer.concat(chunks), isStale });
          });
        });
        if (signal) request.on('socket', (socket) => socket.unref());
        request.on('error', (error: NodeJS.ErrnoException) => {
          // The other side may close an idle connection just as it is used again. No call of ours writes.
          const wasIdle = request?.reusedSocket && waitMs === 0 && ['ECONNRESET', 'EPIPE'].includes(error.code ?? '');
          if (wasIdle && !isOver) send();
          else fail(messageOf(error));
        });
        request.end(body);
      };
      // If it was this process that stalled, the answer is waiting, and is read before an immediate runs.
      timer = setTimeout(() => setImmediate(fail, `no answer in ${timeoutMs} ms`, true), waitMs + timeoutMs).unref();
      send();
    }).finally(() => clearTimeout(timer));
  }
}

function parseOrNothing(json: Buffer): unknown {
  try {
    return JSON.parse(json.toString());
  } catch {
    return undefined;
  }
}
