import { randomUUID } from 'node:crypto';
import type { z } from 'zod';
import type { HistoryEntry, Kind } from '../../../schemas/bundle.js';
import { Id } from '../../../schemas/common.js';
import { App, Prompt, Site, Tag, VersionChoice } from '../../../schemas/documents.js';
import { KeyRecord } from '../../../schemas/keys.js';
import type { PromptVersion } from '../../compiler/configuration.js';
import { validate } from '../../input/validate.js';
import { invalidField, within } from '../../problem.js';
import { weighed, type Bodies, type Change } from '../../store/change.js';
import { idOf } from '../read/kinds.js';
import { parseLabelId, SITE_ID, type Snapshot } from '../read/snapshot.js';
import { checkTagsExist } from '../write/references.js';
import { nextStep, type Staging } from '../write/stage.js';

const SCHEMAS: { [K in Kind]: z.ZodType<Bodies[K]> } = {
  site: Site,
  tag: Tag,
  app: App,
  prompt: Prompt,
  label: VersionChoice,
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
  const versions = new Map<string, PromptVersion>();
  const noteVersion = ({ kind, id, body, version, revision }: Change): void => {
    if (kind === 'prompt' && body) versions.set(`${id} ${version}`, { body: body as Prompt, version, revision });
  };
  stored.forEach(noteVersion);

  const add = (entry: HistoryEntry): Change => {
    const { kind, id, action, version, revision } = entry;
    const last = changes.at(-1) ?? before.head;
    const previous = latest.get(`${kind} ${id}`) ?? before.records[kind].get(id);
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
    const pointer = kind === 'label' ? (body as VersionChoice | null) : null;
    const { name } = parseLabelId(id);
    const target = pointer ? versions.get(`${name} ${pointer.version}`) : undefined;
    const newest = latest.get(`prompt ${name}`) ?? before.records.prompt.get(name);
    if (pointer && pointer.version > (newest?.version ?? 0))
      throw invalidField(['body', 'version'], 'the prompt has no such version');

    const at = new Date(entry.at).toISOString();
    const change = weighed({ ...entry, at, seq: (last?.seq ?? 0) + 1, stamp, body, target });
    changes.push(change);
    latest.set(`${kind} ${id}`, change);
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
  const orphan = after.all('label').find(({ id }) => !after.get('prompt', parseLabelId(id).name));
  if (orphan) throw invalidField(['history'], `the label "${orphan.id}" outlives its prompt; send whole revisions`);
  for (const kind of ['site', 'app', 'prompt', 'label'] as const) {
    for (const version of after.all(kind)) {
      within(['history'], () => checkTagsExist(version, after));
      yield;
    }
  }
  return { before, after, changes };
}

function bodyOf({ kind, action, body }: HistoryEntry): Change['body'] {
  if (action === 'delete' || (kind === 'key' && body === null)) return null;
  return validate(SCHEMAS[kind], body);
}

function isOwnId(kind: Kind, id: string, body: Change['body']): boolean {
  const parts = id.split('/');
  if (
    parts.length !== (kind === 'label' || kind === 'tag' ? 2 : 1) ||
    !parts.every((part) => Id.safeParse(part).success)
  )
    return false;
  return body === null || kind === 'label' || kind === 'key' || idOf(kind, body) === id;
}
