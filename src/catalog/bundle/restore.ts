import { randomUUID } from 'node:crypto';
import type { z } from 'zod';
import type { HistoryEntry, Kind } from '../../../schemas/bundle.js';
import { Id } from '../../../schemas/common.js';
import { App, DocumentKind, Prompt, Site, Tag } from '../../../schemas/documents.js';
import { KeyRecord } from '../../../schemas/keys.js';
import { LabelRecord } from '../../../schemas/releases.js';
import { validate } from '../../input/validate.js';
import { invalidField, within } from '../../problem.js';
import { weighed, type Bodies, type Change, type DocumentVersion } from '../../store/change.js';
import { idOf, keyOf, versionKey } from '../read/kinds.js';
import { labelId, parseLabelId } from '../read/pointers.js';
import { SITE_ID, type Snapshot } from '../read/snapshot.js';
import { checkTagsExist } from '../write/references.js';
import { nextStep, type Staging } from '../write/stage.js';

const SCHEMAS: { [K in Kind]: z.ZodType<Bodies[K]> } = {
  site: Site,
  tag: Tag,
  app: App,
  prompt: Prompt,
  label: LabelRecord,
  key: KeyRecord,
};

/**
 * Continues `before` with the entries of an exported history that come after it, keeping their revisions, authors and
 * times. A file can be edited, so each entry is checked. `stored` holds the older versions that its labels end up at.
 */
export function* restore(before: Snapshot, entries: readonly HistoryEntry[], stored: readonly Change[] = []): Staging {
  const stamp = randomUUID();
  const changes: Change[] = [];
  const latest = new Map<string, Change>();
  const versions = new Map<string, DocumentVersion>();
  const noteVersion = (change: Change): void => {
    const { body, version, revision } = change;
    if (body) versions.set(versionKey(change), { body, version, revision } as DocumentVersion);
  };
  const lastOf = (kind: Kind, id: string): Change | undefined =>
    latest.get(keyOf({ kind, id })) ?? before.records[kind].get(id);
  const pointedTo = (
    pointerId: string,
    version: number | undefined,
    ...field: string[]
  ): DocumentVersion | undefined => {
    if (version === undefined) return undefined;
    const { kind, id } = parseLabelId(pointerId);
    if (version > (lastOf(kind, id)?.version ?? 0))
      throw invalidField(['body', ...field], `the ${kind} has no such version`);
    return versions.get(versionKey({ kind, id, version }));
  };
  stored.forEach(noteVersion);

  const add = (entry: HistoryEntry): Change => {
    const { kind, id, action, version, revision } = entry;
    const last = changes.at(-1) ?? before.head;
    const previous = lastOf(kind, id);
    const step = nextStep(previous, action === 'delete');
    if (revision - (last?.revision ?? 0) > 1 || revision < (last?.revision ?? 0)) {
      throw invalidField(['revision'], `cannot follow revision ${last?.revision ?? 0}; export the history again`);
    }
    if (action === 'delete' && (kind === 'site' || !previous || previous.action === 'delete')) {
      throw invalidField(['action'], `this ${kind} cannot be deleted here; export the history again`);
    }
    // Postgres has no year 0.
    if (Date.parse(entry.at) < 0) throw invalidField(['at'], 'must be 1970 or later');
    if ((entry.restoredFrom ?? 0) >= version) throw invalidField(['restoredFrom'], 'must be an earlier version');
    if (step.version !== version || step.action !== action) {
      throw invalidField(
        ['version'],
        `the ${kind}'s next change must be ${step.action} of version ${step.version}; export the history again`,
      );
    }
    const body = within(['body'], () => bodyOf(entry));
    if (!isOwnId(kind, id, body)) throw invalidField(['id'], `not the id of this ${kind}`);
    const pointer = kind === 'label' ? (body as LabelRecord | null) : null;
    const target = pointedTo(id, pointer?.version, 'version');
    const candidate = pointedTo(id, pointer?.rollout?.version, 'rollout', 'version');

    const at = new Date(entry.at).toISOString();
    const change = weighed({ ...entry, at, seq: (last?.seq ?? 0) + 1, stamp, body, target, candidate });
    changes.push(change);
    latest.set(keyOf(change), change);
    noteVersion(change);
    return change;
  };
  for (const [index, entry] of entries.entries()) {
    if (entry.revision <= before.revision) continue;
    const { kind, id, body } = within(['history', index], () => add(entry));
    yield { kind, id, body, field: ['history', index, 'body'], wasStored: true };
  }

  const after = before.advance(changes);
  if (!after.get('site', SITE_ID)) throw invalidField(['history'], 'lacks the site; export the history again');
  checkPointers(after);
  for (const kind of ['site', 'app', 'prompt', 'label'] as const) {
    for (const version of after.all(kind)) {
      within(['history'], () => checkTagsExist(version, after));
      yield;
    }
  }
  return { before, after, changes, trials: [] };
}

function bodyOf({ kind, action, body }: HistoryEntry): Change['body'] {
  if (action === 'delete' || (kind === 'key' && body === null)) return null;
  return validate(SCHEMAS[kind], body);
}

function checkPointers(after: Snapshot): void {
  const percents = new Map<number, number>();
  for (const { id, body } of after.all('label')) {
    const { kind, id: documentId } = parseLabelId(id);
    if (!after.get(kind, documentId))
      throw invalidField(['history'], `the label "${id}" outlives its ${kind}; send whole revisions`);
    const { rollout } = body;
    if (!rollout) continue;
    if (rollout.id > after.revision || (percents.get(rollout.id) ?? rollout.percent) !== rollout.percent) {
      throw invalidField(['history'], `the rollout of the label "${id}" does not fit the others; send whole revisions`);
    }
    percents.set(rollout.id, rollout.percent);
  }
}

function isOwnId(kind: Kind, id: string, body: Change['body']): boolean {
  if (kind === 'label') {
    const pointer = parseLabelId(id);
    const isKnownKind = DocumentKind.safeParse(pointer.kind).success && labelId(pointer, pointer.label) === id;
    return isKnownKind && Id.safeParse(pointer.label).success && isOwnId(pointer.kind, pointer.id, null);
  }
  const parts = id.split('/');
  if (parts.length !== (kind === 'tag' ? 2 : 1) || !parts.every((part) => Id.safeParse(part).success)) return false;
  return body === null || kind === 'key' || idOf(kind, body) === id;
}
