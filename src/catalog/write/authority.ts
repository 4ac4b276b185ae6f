import type { Tag } from '../../../schemas/documents.js';
import { tagId } from '../../../schemas/features.js';
import { ROLES, type Caller, type Role } from '../../../schemas/keys.js';
import { mapInSlices, slicer } from '../../capacity/slices.js';
import { isGlobal } from '../../compiler/plan/tag-set.js';
import { Problem } from '../../problem.js';
import type { Change } from '../../store/change.js';
import { describeDocument } from '../read/kinds.js';
import { parseLabelId } from '../read/pointers.js';
import type { Snapshot } from '../read/snapshot.js';
import { enabledTags } from './references.js';
import type { Staged } from './stage.js';

export function requireRole(caller: Pick<Caller, 'role'>, role: Role, what: string): void {
  if (ROLES.indexOf(caller.role) >= ROLES.indexOf(role)) return;
  throw new Problem(
    'forbidden',
    `${what} needs the ${role} role, and this key has the ${caller.role} role. Use another key.`,
  );
}

/** Only an admin may write more than drafts: prompts, and other documents whose labels keep the edit from going live. */
export async function checkAuthority({ before, changes, trials, restored }: Staged, role: Role): Promise<void> {
  if (role === 'admin') return;
  const refuse = (what: string): void => requireRole({ role }, 'admin', what);
  if (restored) refuse('Restoring a history');

  let ties: Ties | undefined;
  const pause = slicer();
  for (const change of changes) {
    const { kind, id } = change;
    if (kind === 'prompt') continue;
    if (kind === 'label' || kind === 'key') return refuse(`Changing a ${kind}`);
    const subject = `The ${describeDocument({ kind, id })}`;
    const own = before.labelsOf({ kind, id }).flatMap(([label, { target }]) => (target ? [label] : []));
    if (own.length === 0) refuse(`${subject} has no label, so this would go live at once. That`);

    const { peers, tags } = (ties ??= await tiesOf(before));
    const uses = (label: string): boolean =>
      isUsedByAll(change, before) ||
      own.some((each) => peers.has(`${label} ${each}`)) ||
      (kind === 'tag' && tags.has(`${label} ${id}`));
    const label = [...before.labels.keys()].find((each) => !own.includes(each) && uses(each));
    if (label !== undefined) refuse(`${subject} lacks the label "${label}", so this would go live there. That`);
    await pause();
  }
  const [trial] = trials;
  if (trial) refuse(`This would go live at "${trial.callers.label}", where a test of "${trial.prompt}" reads it. That`);
}

function isUsedByAll({ kind, id, body }: Change, before: Snapshot): boolean {
  const versions = kind === 'tag' ? [body as Tag | null, before.get(kind, id)?.body] : [];
  return kind === 'site' || versions.some((tag) => tag && isGlobal(tag));
}

/** A compile can pair any label with any app, so the store shows only signs that a label's callers read a document. */
interface Ties {
  /** Two labels that one document has, such as `production staging`: they are stages of the same thing. */
  readonly peers: ReadonlySet<string>;
  /** A label, and a tag that one of its versions enables. */
  readonly tags: ReadonlySet<string>;
}

async function tiesOf(snapshot: Snapshot): Promise<Ties> {
  const [peers, tags] = [new Set<string>(), new Set<string>()];
  await mapInSlices(snapshot.records.label.values(), (pointer) => {
    if (!pointer.body) return;
    const { label, ...document } = parseLabelId(pointer.id);
    for (const [other] of snapshot.labelsOf(document)) peers.add(`${label} ${other}`);
    for (const { ref } of enabledTags(pointer)) tags.add(`${label} ${tagId(ref)}`);
  });
  return { peers, tags };
}
