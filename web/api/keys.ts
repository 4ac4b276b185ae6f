import { answerOf, api, readAll } from './client';
import type { Schemas } from './types';

export function listKeys(signal?: AbortSignal): Promise<Schemas['Key'][]> {
  return readAll((query) => answerOf(api.GET('/v1/keys', { params: { query }, signal })));
}

export function issueKey(body: Schemas['KeyRequest'], note?: string): Promise<Schemas['IssuedKey']> {
  return answerOf(api.POST('/v1/keys', { params: { query: { note } }, body }));
}

export async function revokeKey(id: string, note?: string): Promise<void> {
  await answerOf(api.DELETE('/v1/keys/{id}', { params: { path: { id }, query: { note } } }));
}
