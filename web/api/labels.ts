import { answerOf, api, readPages } from './client';
import type { Page, Schemas, WriteQuery } from './types';

export type Release = Pick<Schemas['Release'], 'label' | 'documents' | 'percent'>;
export type Standing = Schemas['Standing'];

type StandingQuery = { state: Standing['state']; q?: string; limit?: number; cursor?: string };

export async function listLabels(signal: AbortSignal): Promise<Schemas['LabelSummary'][]> {
  const page = (cursor?: string): Promise<Page<Schemas['LabelSummary']>> =>
    answerOf(api.GET('/v1/labels', { params: { query: { cursor, limit: 1000 } }, signal }));
  return (await readPages(page)).items;
}

export function listStandings(label: string, query: StandingQuery, signal?: AbortSignal): Promise<Page<Standing>> {
  return answerOf(api.GET('/v1/labels/{label}/documents', { params: { path: { label }, query }, signal }));
}

export async function allStandings(label: string, query: StandingQuery, signal?: AbortSignal): Promise<Standing[]> {
  return (await readPages((cursor) => listStandings(label, { ...query, cursor, limit: 1000 }, signal))).items;
}

export function listReleases(
  label: string,
  cursor?: string,
  signal?: AbortSignal,
): Promise<Page<Schemas['PastRelease']>> {
  const params = { path: { label }, query: { cursor, limit: 10 } };
  return answerOf(api.GET('/v1/labels/{label}/releases', { params, signal }));
}

export function rehearseRelease(body: Release, signal?: AbortSignal): Promise<Schemas['ReleaseResult']> {
  return answerOf(api.POST('/v1/releases', { params: { query: { dryRun: true } }, body, signal }));
}

export function release(body: Release, { ifRevision, ...rest }: WriteQuery): Promise<Schemas['ReleaseResult']> {
  return answerOf(api.POST('/v1/releases', { params: { query: { ifRevision } }, body: { ...body, ...rest } }));
}
