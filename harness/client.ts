import type { Page } from '../schemas/common.js';

export const ADMIN_KEY = 'throwaway-admin-key-0123456789';

export interface Reply {
  readonly status: number;
  readonly headers: Headers;
  /** Parsed, if it is JSON. */
  readonly body: unknown;
}

export interface Client {
  /** With the admin key. A string or bytes go as they are, and anything else as JSON. */
  readonly call: (method: string, path: string, body?: unknown, headers?: Record<string, string>) => Promise<Reply>;
  /** The body of an answer that must be a success. */
  readonly ok: (...call: Parameters<Client['call']>) => Promise<unknown>;
}

export function clientOf(send: (path: string, request: RequestInit) => Promise<Response>): Client {
  const call: Client['call'] = async (method, path, body, headers = {}) => {
    const reply = await send(path, {
      method,
      headers: {
        authorization: `Bearer ${ADMIN_KEY}`,
        ...(body !== undefined && { 'content-type': 'application/json' }),
        ...headers,
      },
      body: typeof body === 'string' || body instanceof Uint8Array ? body : JSON.stringify(body),
    });
    const text = await reply.text();
    const isJson = text !== '' && reply.headers.get('content-type')?.includes('json');
    return { status: reply.status, headers: reply.headers, body: isJson ? (JSON.parse(text) as unknown) : text };
  };
  const ok: Client['ok'] = async (...parameters) => {
    const { status, body } = await call(...parameters);
    if (status >= 300) throw new Error(`${parameters[0]} ${parameters[1]} answered ${status}: ${JSON.stringify(body)}`);
    return body;
  };
  return { call, ok };
}

/** Of a paged list. */
export async function everyItem<Item>({ ok }: Pick<Client, 'ok'>, pathAndQuery: string): Promise<Item[]> {
  const items: Item[] = [];
  let cursor: string | undefined = '';
  while (cursor !== undefined) {
    const page = (await ok('GET', `${pathAndQuery}&cursor=${cursor}`)) as Page<Item>;
    items.push(...page.items);
    cursor = page.nextCursor;
  }
  return items;
}
