import { buffer } from 'node:stream/consumers';
import type { Page } from '../schemas/common.js';
import { isJsonObject, PASSED_BACK } from '../schemas/json.js';
import { LIMITS } from '../schemas/limits.js';
import { exactJson, restoreIntegers } from '../src/input/long-integers.js';
import { messageOf, Problem } from '../src/problem.js';
import { findConnection, type Connection } from './connection.js';
import { EXIT } from './exit-codes.js';
import { Failure } from './failure.js';
import { parseLargeJson } from './input/large-json.js';
import type { CommonOptions } from './options.js';

export function jsonSize(value: unknown): number {
  return Buffer.byteLength(JSON.stringify(value));
}

/** Calls the API. What is wrong with a request is thrown as a `Problem`, just as it is offline. */
export class Client {
  readonly #connection: Connection;

  constructor({ url }: CommonOptions) {
    this.#connection = findConnection(url, process.env);
  }

  async call<Answer>(method: string, path: string, body?: unknown): Promise<Answer> {
    const { url } = this.#connection;
    const { status, bytes } = await this.#send(method, path, body);
    if (status === 204) return undefined as Answer;
    const answer = parseOrNothing(bytes);
    if (status < 300 && answer) return answer as Answer;

    const problem = Problem.fromJSON(answer);
    if (!problem) {
      throw new Failure(
        'bad_answer',
        `${url} answered ${status}, and not as promptc does. Check the URL.`,
        EXIT.server,
      );
    }
    if (status === 401 || status === 403 || status >= 500)
      throw new Failure(problem.code, `${url}: ${problem.message}`, EXIT.server);
    throw problem;
  }

  /** Every page of a list, or those up to one that has the last item wanted. */
  async list<Item>(path: string, isLast: (item: Item) => boolean = () => false): Promise<Item[]> {
    const items: Item[] = [];
    let cursor: string | undefined;
    do {
      const query = new URLSearchParams({ limit: '1000', ...(cursor && { cursor }) });
      const page = await this.call<Page<Item>>('GET', `${path}?${query.toString()}`);
      items.push(...page.items);
      cursor = page.items.some(isLast) ? undefined : page.nextCursor;
    } while (cursor);
    return items;
  }

  async #send(method: string, path: string, json: unknown): Promise<{ status: number; bytes: Buffer }> {
    const { url, key } = this.#connection;
    const body = json === undefined ? undefined : Buffer.from(exactJson(json));
    // The server would close the connection in the middle of the upload, and its answer could be lost.
    if (body && body.length > LIMITS.bodyBytes) {
      throw new Problem('too_large', `The request is larger than ${LIMITS.bodyBytes / 2 ** 20} MiB. Split it.`);
    }
    const headers = { authorization: `Bearer ${key}`, ...(body && { 'content-type': 'application/json' }) };
    try {
      const reply = await fetch(url + path, { method, headers, body, redirect: 'manual' });
      return { status: reply.status, bytes: reply.body ? await buffer(reply.body) : Buffer.alloc(0) };
    } catch (error) {
      const cause = messageOf((error as Error).cause ?? error);
      throw new Failure('unreachable', `Cannot reach ${url} (${cause}). Is the server running?`, EXIT.server);
    }
  }
}

function parseOrNothing(bytes: Buffer): unknown {
  try {
    const answer = parseLargeJson(bytes);
    if (isJsonObject(answer)) restoreIntegers(answer, bytes, PASSED_BACK);
    return answer;
  } catch {
    return undefined;
  }
}
