import type { AuditEntry } from '../../schemas/bundle.js';
import type { Meta, Page, PageQuery, SearchQuery } from '../../schemas/common.js';
import { Problem } from '../problem.js';
import { entryFieldsOf, type Bodies, type Change, type Version } from '../store/change.js';
import type { DocumentKind } from './read/kinds.js';
import { mapPage, pageById, pageByPosition } from './read/paging.js';
import type { Past } from './read/past.js';
import type { Snapshot } from './read/snapshot.js';
import { checkPreconditions, type WriteContext } from './write/preconditions.js';
import { stage } from './write/stage.js';
import type { Writer } from './write/writer.js';

export type Document = Bodies[DocumentKind] & { meta: Meta };

export interface Written {
  readonly document: Document;
  readonly created: boolean;
}

export function notFound(kind: string, id: string): Problem {
  return new Problem('not_found', `There is no ${kind} "${id}". GET /v1/${kind}s lists the ones that exist.`);
}

export function existing<K extends DocumentKind>(snapshot: Snapshot, kind: K, id: string): Version<K> {
  const version = snapshot.get(kind, id);
  if (!version) throw notFound(kind, id);
  return version;
}

export function present(
  { kind, id, body, version, revision, at, by }: Version<DocumentKind>,
  snapshot: Snapshot,
): Document {
  const meta: Meta = { version, revision, updatedAt: at, updatedBy: by };
  if (kind === 'prompt') {
    meta.labels = Object.fromEntries(
      [...snapshot.labelsOf(id)].map(([label, pointer]) => [label, pointer.body.version]),
    );
  }
  return { ...body, meta };
}

export function listDocuments(snapshot: Snapshot, kind: DocumentKind, query: SearchQuery): Page<Document> {
  const wanted = query.q?.toLowerCase();
  const matches = ({ id, body }: Version): boolean => {
    const { title, tagTitle, description } = body as Record<string, string | undefined>;
    return !wanted || [id, title, tagTitle, description].some((text) => text?.toLowerCase().includes(wanted));
  };
  return mapPage(pageById(snapshot.all(kind).filter(matches), query), (version) => present(version, snapshot));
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
    }, context.visit);
    return { document: present(existing<DocumentKind>(after, kind, id), after), created: !before.get(kind, id) };
  }

  async delete(kind: DocumentKind, id: string, context: WriteContext): Promise<void> {
    await this.writer.write((snapshot) => {
      checkPreconditions(context, existing(snapshot, kind, id));
      return stage(snapshot, [{ kind, id, body: null }], context);
    }, context.visit);
  }

  rollback(kind: DocumentKind, id: string, version: number, context: WriteContext): Promise<Written> {
    return this.write(kind, id, context, async () => (await this.version(kind, id, version)).body, version);
  }

  async version<K extends DocumentKind>(kind: K, id: string, version: number): Promise<Version<K>> {
    const found = await this.past.version(kind, id, version);
    if (!found)
      throw new Problem(
        'not_found',
        `The ${kind} "${id}" has no version ${version}. List its versions to see which it has.`,
      );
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

  async audit(query: PageQuery, signal: AbortSignal): Promise<Page<AuditEntry>> {
    const page = await pageByPosition(
      query,
      (upTo, limit) => this.past.read((changeLog) => changeLog.audit(upTo, limit), signal),
      ({ seq }) => seq,
    );
    return mapPage(page, auditEntryOf);
  }
}

function auditEntryOf(change: Change): AuditEntry {
  const { version: promptVersion, name, role } = (change.body ?? {}) as Partial<Bodies['label'] & Bodies['key']>;
  return { ...entryFieldsOf(change), promptVersion, name, role };
}
