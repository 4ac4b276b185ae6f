import type { Tag } from '../../../schemas/documents.js';
import { tagId } from '../../../schemas/features.js';
import { ROLES, type Caller, type Role } from '../../../schemas/keys.js';
import { slicer } from '../../capacity/slices.js';
import { isGlobal } from '../../compiler/plan/tag-set.js';
import { Problem } from '../../problem.js';
import type { Change } from '../../store/change.js';
import { describeDocument } from '../read/kinds.js';
import { parseLabelId } from '../read/pointers.js';
import type { Snapshot } from '../read/snapshot.js';
import { pointerOf } from './moves.js';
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

  const tagsByLabel = changes.some(({ kind }) => kind === 'tag')
    ? await tagsInUse(before)
    : new Map<string, Set<string>>();
  for (const change of changes) {
    const { kind, id } = change;
    if (kind === 'prompt') continue;
    if (kind === 'label' || kind === 'key') return refuse(`Changing a ${kind}`);
    const lacking = [...before.labels.keys()].filter((label) => !pointerOf(before, { kind, id }, label)?.target);
    const subject = `The ${describeDocument({ kind, id })}`;
    if (lacking.length === before.labels.size) refuse(`${subject} has no label, so this would go live at once. That`);
    const reachesAll = isUsedByAll(change, before);
    const label = lacking.find((each) => reachesAll || (kind === 'tag' && tagsByLabel.get(each)?.has(id)));
    if (label !== undefined) refuse(`${subject} lacks the label "${label}", so this would go live there. That`);
  }
  const [trial] = trials;
  if (trial) refuse(`This would go live at "${trial.callers.label}", where a test of "${trial.prompt}" reads it. That`);
}

function isUsedByAll({ kind, id, body }: Change, before: Snapshot): boolean {
  return (
    kind === 'site' ||
    (kind === 'tag' && [body as Tag | null, before.get(kind, id)?.body].some((tag) => tag && isGlobal(tag)))
  );
}

/** The ids of the tags that the versions at each label enable. */
async function tagsInUse(snapshot: Snapshot): Promise<Map<string, Set<string>>> {
  const [byLabel, pause] = [new Map<string, Set<string>>(), slicer()];
  for (const pointer of snapshot.all('label')) {
    const { label } = parseLabelId(pointer.id);
    const ids = byLabel.get(label) ?? new Set<string>();
    for (const { ref } of enabledTags(pointer)) ids.add(tagId(ref));
    byLabel.set(label, ids);
    await pause();
  }
  return byLabel;
}
