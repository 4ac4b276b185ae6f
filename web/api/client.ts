import createClient from 'openapi-fetch';
import { describeField } from '../field-names';
import type { paths } from './openapi';
import type { Page, Schemas } from './types';

/** Relative to the page, so that a proxy can serve the console under any path. */
export const BASE_URL = new URL('.', location.href).href.replace(/\/$/, '');

/** Longer than the server works on anything, so that only a dead connection meets it. */
const TIMEOUT_MS = 150_000;

/** A dry run sends its document in a bundle, and a release in a list. Neither is on the screen. */
const WRAPPING = /^(?:(?:tags|apps|prompts|documents)\.\d+|site)(?:\.|: |$)/;

export const api = createClient<paths>({
  baseUrl: BASE_URL,
  fetch: (request) => fetch(request, { signal: AbortSignal.any([request.signal, AbortSignal.timeout(TIMEOUT_MS)]) }),
});

export class ApiError extends Error {
  constructor(
    message: string,
    readonly problem?: Schemas['Problem'],
  ) {
    super(message);
  }
}

/** A failure that says nothing about the request: the server, or the way to it, is at fault. A write may have been made. */
export class NoAnswer extends Error {}

export function problemOf(error: unknown): Schemas['Problem'] | undefined {
  return error instanceof ApiError ? error.problem : undefined;
}

function describePath(path: string): string {
  return describeField(path.replace(WRAPPING, '').split('.'));
}

function messageOf({ detail, errors, field = [] }: Schemas['Problem']): string {
  if (errors)
    return errors.map(({ path, message }) => [describePath(path), message].filter(Boolean).join(': ')).join('\n');
  const path = field.join('.').replace(WRAPPING, '');
  const text = detail.replace(WRAPPING, '');
  return path.includes('.') ? text.replace(path, () => describePath(path)) : text;
}

type Call<Data> = Promise<{ data?: Data; error?: Schemas['Problem']; response: Response }>;

/** The body of a success. Anything else is thrown, with a message for people. */
export async function answerOf<Data>(call: Call<Data>): Promise<Data> {
  const { data, error, response } = await call.catch(() => {
    throw new NoAnswer('The server did not answer. Check that it is running and that you can reach it.');
  });
  if (response.ok) return data as Data;
  // A proxy's error page is not a problem document.
  if (!error?.detail) throw new NoAnswer(`The server, or a proxy in front of it, answered ${response.status}.`);
  throw response.status >= 500 ? new NoAnswer(error.detail) : new ApiError(messageOf(error), error);
}

/** The first pages of a list, as one. */
export async function readPages<Item>(
  load: (cursor: string | undefined) => Promise<Page<Item>>,
  most: number,
): Promise<Page<Item>> {
  let { items, nextCursor } = await load(undefined);
  for (let read = 1; read < most && nextCursor; read++) {
    const page = await load(nextCursor);
    [items, nextCursor] = [items.concat(page.items), page.nextCursor];
  }
  return { items, nextCursor };
}

export async function readAll<Item>(
  load: (query: { cursor?: string; limit: number }) => Promise<Page<Item>>,
): Promise<Item[]> {
  return (await readPages((cursor) => load({ cursor, limit: 1000 }), Infinity)).items;
}

export async function readRevision(signal?: AbortSignal): Promise<number> {
  return (await answerOf(api.GET('/v1/revision', { signal }))).revision;
}
