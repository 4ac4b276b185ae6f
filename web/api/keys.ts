import { answerOf, api, readPages } from './client';
import type { Page, Schemas, WriteQuery } from './types';

export async function listKeys(signal?: AbortSignal): Promise<Schemas['Key'][]> {
  const page = (cursor?: string): Promise<Page<Schemas['Key']>> =>
    answerOf(api.GET('/v1/keys', { params: { query: { cursor, limit: 1000 } }, signal }));
  return (await readPages(page)).items;
}

export function issueKey(body: Schemas['KeyRequest'], { note }: WriteQuery): Promise<Schemas['IssuedKey']> {
  return answerOf(api.POST('/v1/keys', { params: { query: { note } }, body }));
}

export async function revokeKey(id: string, { note }: WriteQuery): Promise<void> {
  await answerOf(api.DELETE('/v1/keys/{id}', { params: { path: { id }, query: { note } } }));
}
