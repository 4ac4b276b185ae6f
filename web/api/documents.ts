import type { JsonObject } from '../json';
import { answerOf, api, problemOf, readAll } from './client';
import type { Page, Schemas, WriteQuery } from './types';

export type Kind = 'site' | 'tag' | 'app' | 'prompt';
export type ListedKind = Exclude<Kind, 'site'>;
export type Stored = JsonObject & { meta: Schemas['Meta'] };

export interface Address {
  readonly kind: Kind;
  /** A tag's is `scope/tag`, and the site's is `site`. */
  readonly id: string;
}

const LISTS = { tag: '/v1/tags', app: '/v1/apps', prompt: '/v1/prompts' } as const;
const PATHS = {
  site: '/v1/site',
  tag: '/v1/tags/{scope}/{tag}',
  app: '/v1/apps/{chatAppId}',
  prompt: '/v1/prompts/{name}',
} as const;

export const ID_FIELDS = { site: [], tag: ['scope', 'tag'], app: ['chatAppId'], prompt: ['name'] } as const;

export function idOf(kind: Kind, document: JsonObject): string {
  return kind === 'site' ? 'site' : ID_FIELDS[kind].map((field) => document[field] as string).join('/');
}

/** Tells documents of all kinds apart. */
export function keyOf({ kind, id }: Address): string {
  return `${kind} ${id}`;
}

export function titleOf(document: JsonObject): string | undefined {
  return (document.title ?? document.tagTitle ?? document.description) as string | undefined;
}

export function bodyOf({ meta: _meta, ...body }: Stored): JsonObject {
  return body;
}

/** The parameters of all four paths at once: each path takes only its own. */
function pathOf({ id }: Address): Record<'scope' | 'tag' | 'chatAppId' | 'name', string> {
  const [scope = '', tag = ''] = id.split('/');
  return { scope, tag, chatAppId: id, name: id };
}

/** Lets a write through only if the document is still as it was read, or still absent. */
function unchangedSince(read: Stored | null): { 'if-match'?: string; 'if-none-match'?: string } {
  return read ? { 'if-match': `"${read.meta.version}"` } : { 'if-none-match': '*' };
}

export function listDocuments(
  kind: ListedKind,
  query: { q?: string; limit?: number; cursor?: string },
  signal?: AbortSignal,
): Promise<Page<Stored>> {
  return answerOf<Page<Stored>>(api.GET(LISTS[kind], { params: { query }, signal }));
}

/** Null if it does not exist now. */
export async function readDocument(address: Address, signal?: AbortSignal): Promise<Stored | null> {
  try {
    return await answerOf<Stored>(api.GET(PATHS[address.kind], { params: { path: pathOf(address) }, signal }));
  } catch (error) {
    if (problemOf(error)?.code === 'not_found') return null;
    throw error;
  }
}

export function listVersions(address: Address, cursor?: string, signal?: AbortSignal): Promise<Page<Stored>> {
  const params = { path: pathOf(address), query: { cursor, limit: 50 } };
  return answerOf<Page<Stored>>(api.GET(`${PATHS[address.kind]}/versions`, { params, signal }));
}

export function readVersion(address: Address, version: number, signal?: AbortSignal): Promise<Stored> {
  const params = { path: { ...pathOf(address), version } };
  return answerOf<Stored>(api.GET(`${PATHS[address.kind]}/versions/{version}`, { params, signal }));
}

/** Only tags and prompts are used by other documents. */
export async function listUsers({ kind, id }: Address, signal?: AbortSignal): Promise<Schemas['DocumentUser'][]> {
  if (kind !== 'tag' && kind !== 'prompt') return [];
  const path = pathOf({ kind, id });
  return readAll((query) => answerOf(api.GET(`${PATHS[kind]}/users`, { params: { path, query }, signal })));
}

export function saveDocument(
  address: Address,
  body: JsonObject,
  read: Stored | null,
  query: WriteQuery,
): Promise<Stored> {
  const params = { path: pathOf(address), header: unchangedSince(read), query };
  return answerOf<Stored>(api.PUT(PATHS[address.kind], { params, body }));
}

export async function deleteDocument(address: Address & { kind: ListedKind }, query: WriteQuery): Promise<void> {
  await answerOf(api.DELETE(PATHS[address.kind], { params: { path: pathOf(address), query } }));
}

export function rollBack(address: Address, version: number, read: Stored | null, query: WriteQuery): Promise<Stored> {
  const params = { path: pathOf(address), header: unchangedSince(read), query };
  return answerOf<Stored>(api.POST(`${PATHS[address.kind]}/rollback`, { params, body: { version } }));
}

export async function removeLabel(address: Address, label: string, query: WriteQuery): Promise<void> {
  const params = { path: { ...pathOf(address), label }, query };
  await answerOf(api.DELETE(`${PATHS[address.kind]}/labels/{label}`, { params }));
}

export function dryRun(kind: Kind, document: JsonObject, signal?: AbortSignal): Promise<Schemas['ApplyResult']> {
  const body = kind === 'site' ? { site: document } : { [`${kind}s`]: [document] };
  return answerOf(api.POST('/v1/config/apply', { params: { query: { dryRun: true } }, body, signal }));
}
