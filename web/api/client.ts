import createClient from 'openapi-fetch';
import { createStore } from '../state/store';
import type { paths } from './openapi';
import type { Schemas } from './types';

/** Relative to the page, so that a proxy can serve the console under any path. */
export const BASE_URL = new URL('.', location.href).href.replace(/\/$/, '');

export const api = createClient<paths>({ baseUrl: BASE_URL });

/** Counts this tab's writes. Every query loads again when it changes. */
export const writes = createStore(0);

export class ApiError extends Error {
  constructor(
    message: string,
    readonly problem?: Schemas['Problem'],
  ) {
    super(message);
  }
}

export function problemOf(error: unknown): Schemas['Problem'] | undefined {
  return error instanceof ApiError ? error.problem : undefined;
}

type Call<Data> = Promise<{ data?: Data; error?: Schemas['Problem']; response: Response }>;

/** The body of a success. Anything else is thrown, with a message for people. */
export async function answerOf<Data>(call: Call<Data>): Promise<Data> {
  const { data, error, response } = await call.catch(() => {
    throw new ApiError('The server did not answer. Check that it is running and that you can reach it.');
  });
  if (response.ok) return data as Data;
  // A proxy's error page is not a problem document.
  throw error?.detail ? new ApiError(error.detail, error) : new ApiError(`The server answered ${response.status}.`);
}

/** A refused write also counts: it often means that what is on screen is out of date. */
export function written<Data>(call: Call<Data>): Promise<Data> {
  return answerOf(call).finally(() => writes.set(writes.get() + 1));
}
