import type { AuditEntry, AuditQuery } from '../../schemas/bundle.js';
import type { Candidate, Meta, Page, PageQuery, SearchQuery } from '../../schemas/common.js';
import type { DocumentKind, DocumentRef, User } from '../../schemas/documents.js';
import type { Rollout } from '../../schemas/releases.js';
import { entryFieldsOf, type Bodies, type Change, type Version } from '../store/change.js';
import { existing, keyOf, noSuchVersion, notFound } from './read/kinds.js';
import { mapPage, pageById, pageByKey, pageByPosition, pageOfMatches } from './read/paging.js';
import type { Past } from './read/past.js';
import { parseLabelId } from './read/pointers.js';
import type { Snapshot } from './read/snapshot.js';
import { checkPreconditions, type WriteContext } from './write/preconditions.js';
import { usersOf } from './write/references.js';
import { stage } from './write/stage.js';
import type { Writer } from './write/writer.js';

export type Document = Bodies[DocumentKind] & { meta: Meta };

export interface Written {
  readonly document: Document;
  readonly created: boolean;
}

export function present(
  { kind, id, body, version, revision, at, by, note }: Version<DocumentKind>,
  snapshot: Snapshot,
): Document {
  const pointers = snapshot.labelsOf({ kind, id }).map(([label, pointer]) => ({ label, ...pointer.body }));
  const labels = pointers.flatMap((each) => (each.version === undefined ? [] : [[each.label, each.version] as const]));
  const rollouts = pointers.flatMap(({ label, rollout }) => (rollout ? [[label, candidateOf(rollout)] as const] : []));
  const meta: Meta = { version, revision, updatedAt: at, updatedBy: by, note, labels: Object.fromEntries(labels) };
  if (rollouts.length > 0) meta.rollouts = Object.fromEntries(rollouts);
  return { ...body, meta };
}

function candidateOf({ version, percent }: Rollout): Candidate {
  return { version, percent };
}

export function matcherOf({ q }: SearchQuery): (version: Version) => boolean {
  const wanted = q?.toLowerCase();
  return ({ id, body }) => {
    const { title, tagTitle, description } = body as Record<string, string | undefined>;
    return !wanted || [id, title, tagTitle, description].some((text) => text?.toLowerCase().includes(wanted));
  };
}

export function listDocuments(snapshot: Snapshot, kind: DocumentKind, query: SearchQuery): Page<Document> {
  const matches = snapshot.all(kind).filter(matcherOf(query));
  return mapPage(pageById(matches, query), (version) => present(version, snapshot));
}

export async function listUsers(snapshot: Snapshot, ref: DocumentRef, query: PageQuery): Promise<Page<User>> {
  existing(snapshot, ref.kind, ref.id);
  return pageByKey(await usersOf(ref, snapshot), (user) => `${keyOf(user)} ${user.label ?? ''}`, query);
}

/** Writes and history for the four kinds of document. */
export class Documents {
  constructor(
    private readonly writer: Writer,
    private readonly past: Past,
  ) {}

  /** Writes the body that `next` makes of the newest configuration. */
  async write<K extends DocumentKind>(
    kind: K,
    id: string,
    context: WriteContext,
    next: (snapshot: Snapshot) => Bodies[K] | Promise<Bodies[K]>,
    restoredFrom?: number,
  ): Promise<Written> {
    const { before, after } = await this.writer.write(async (snapshot) => {
      checkPreconditions(context, snapshot.get(kind, id));
      const wasStored = restoredFrom !== undefined;
      return stage(snapshot, [{ kind, id, body: await next(snapshot), restoredFrom, wasStored }], context);
    }, context);
    return { document: present(existing<DocumentKind>(after, kind, id), after), created: !before.get(kind, id) };
  }

  async delete(kind: DocumentKind, id: string, context: WriteContext): Promise<void> {
    await this.writer.write((snapshot) => {
      checkPreconditions(context, existing(snapshot, kind, id));
      return stage(snapshot, [{ kind, id, body: null }], context);
    }, context);
  }

  rollback(kind: DocumentKind, id: string, version: number, context: WriteContext): Promise<Written> {
    return this.write(kind, id, context, async () => (await this.version(kind, id, version)).body, version);
  }

  async version(kind: DocumentKind, id: string, version: number): Promise<Version<DocumentKind>> {
    const found = await this.past.version(kind, id, version);
    if (!found) throw noSuchVersion({ kind, id, version });
    return found;
  }

  /** A deleted document keeps its versions. */
  async versions(
    snapshot: Snapshot,
    kind: DocumentKind,
    id: string,
    query: PageQuery,
    signal: AbortSignal,
  ): Promise<Page<Document>> {
    if (!snapshot.records[kind].has(id)) throw notFound(kind, id);
    const page = await pageByPosition(
      query,
      (upTo, limit) => this.past.read((changeLog) => changeLog.versions(kind, id, upTo, limit), signal),
      ({ version }) => version,
    );
    return mapPage(page, (version) => present(version, snapshot));
  }

  async audit(query: AuditQuery, signal: AbortSignal): Promise<Page<AuditEntry>> {
    const page = await pageOfMatches(
      query,
      (upTo, limit) => this.past.read((changeLog) => changeLog.audit(query, upTo, limit), signal),
      ({ seq }) => seq,
    );
    return mapPage(page, auditEntryOf);
  }
}

function auditEntryOf(change: Change): AuditEntry {
  const { version, rollout, name, role } = (change.body ?? {}) as Partial<Bodies['label'] & Bodies['key']>;
  if (change.kind !== 'label') return { ...entryFieldsOf(change), name, role };
  const { label, kind, id } = parseLabelId(change.id);
  return {
    ...entryFieldsOf(change),
    label: { name: label, kind, id, version, rollout: rollout && candidateOf(rollout) },
    promptVersion: kind === 'prompt' ? version : undefined,
  };
}
