import { answerOf, api, readAll } from './client';
import type { Page, Schemas, WriteQuery } from './types';

export type Release = Pick<Schemas['Release'], 'label' | 'documents' | 'percent'>;
export type Standing = Schemas['Standing'];

type StandingQuery = { state: Standing['state']; q?: string; limit?: number; cursor?: string };

export function listLabels(signal: AbortSignal): Promise<Schemas['LabelSummary'][]> {
  return readAll((query) => answerOf(api.GET('/v1/labels', { params: { query }, signal })));
}

export function listStandings(label: string, query: StandingQuery, signal?: AbortSignal): Promise<Page<Standing>> {
  return answerOf(api.GET('/v1/labels/{label}/documents', { params: { path: { label }, query }, signal }));
}

export function allStandings(label: string, query: StandingQuery, signal?: AbortSignal): Promise<Standing[]> {
  return readAll((page) => listStandings(label, { ...query, ...page }, signal));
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
