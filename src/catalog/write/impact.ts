import type { Impact, ReleaseResult } from '../../../schemas/releases.js';
import { COST, spend } from '../../capacity/effort.js';
import type { Compiler } from '../../compiler/compile.js';
import type { Plan } from '../../compiler/plan/plan.js';
import { sameTags } from '../../compiler/plan/tag-set.js';
import { attempt } from '../../lint/finding.js';
import { Problem } from '../../problem.js';
import { canChangeBlocks } from '../read/pointers.js';
import type { Snapshot } from '../read/snapshot.js';
import type { View } from '../read/view.js';
import { hunkMaker } from './hunks.js';
import { changesThroughOthers, newVariablesOf, writtenOut } from './prompt-impact.js';
import { appsReached, shiftsOf, type Shift } from './shifts.js';

/** A long global tag has a diff in every app, and the answer must fit in memory. */
const MOST_DIFF_CHARACTERS = 32 * 1024 * 1024;

export type Effects = Pick<ReleaseResult, 'impact' | 'liveAt' | 'newVariables'>;

interface Text {
  readonly prompt: string;
  readonly tokens: number;
}

type Subject = Pick<Impact, 'chatAppId' | 'prompt' | 'label'>;

/** What a write does to each group of callers. The new variables are those of `released`, the label that it moves. */
export function effectsOf(old: Snapshot, next: Snapshot, released: string | undefined, compiler: Compiler): Effects {
  const list = new ImpactList();
  const [liveAt, newVariables] = [new Set<string>(), new Set<string>()];
  let changesNewestBlocks = false;
  for (const shift of shiftsOf(old, next)) {
    if (!shift) continue;
    const { label } = shift.callers;
    const readsNewest = !canChangeBlocks(shift.before.pointers) && !canChangeBlocks(shift.after.pointers);
    const changesBlocks: boolean =
      label !== undefined && readsNewest ? changesNewestBlocks : addApps(shift, list, compiler);
    const changesPrompts = addPrompts(shift, list, compiler);
    if (label === undefined) changesNewestBlocks = changesBlocks;
    else if (changesBlocks || changesPrompts || shift.changed.prompt.size > 0) liveAt.add(label);
    if (label === released && !shift.retreats)
      for (const name of newVariablesOf(shift, compiler)) newVariables.add(name);
  }
  return { impact: [...list.entries.values()], liveAt: [...liveAt], newVariables: [...newVariables].sort() };
}

/** An app that is created or deleted has no blocks on the other side. Returns whether one that was there has changed. */
function addApps(shift: Shift, list: ImpactList, compiler: Compiler): boolean {
  const planIn = (view: View, chatAppId: string): Plan | undefined =>
    view.app(chatAppId) && compiler.plan({ chatAppId, prompt: '' }, view);
  const blocksOf = (plan: Plan | undefined): Text =>
    plan ? textOf(() => compiler.compile(plan).result) : { prompt: '', tokens: 0 };
  let changesAny = false;
  for (const chatAppId of appsReached(shift)) {
    spend(COST.parsedNode);
    const [oldPlan, newPlan] = [planIn(shift.before, chatAppId), planIn(shift.after, chatAppId)];
    if (oldPlan && newPlan && samePlan(oldPlan, newPlan)) continue;
    const differs = list.add({ chatAppId, label: shift.callers.label }, blocksOf(oldPlan), blocksOf(newPlan));
    changesAny ||= differs && oldPlan !== undefined;
  }
  return changesAny;
}

function addPrompts(shift: Shift, list: ImpactList, compiler: Compiler): boolean {
  let changesAny = false;
  for (const prompt of changesThroughOthers(shift)) {
    const textIn = (view: View): Text => textOf(() => writtenOut(prompt, view, compiler));
    const differs = list.add({ prompt, label: shift.callers.label }, textIn(shift.before), textIn(shift.after));
    changesAny ||= differs;
  }
  return changesAny;
}

function samePlan(a: Plan, b: Plan): boolean {
  return sameTags(a.tags, b.tags) && JSON.stringify(a.switches) === JSON.stringify(b.switches);
}

function textOf(make: () => Text): Text {
  const text = attempt(make);
  return text instanceof Problem ? { prompt: `(does not compile: ${text.message})`, tokens: 0 } : text;
}

/** One entry for each subject. An app has one with a label only where that differs from the one without. */
class ImpactList {
  readonly entries = new Map<string, Impact>();
  readonly #hunksOf = hunkMaker(MOST_DIFF_CHARACTERS);
  #room = MOST_DIFF_CHARACTERS;

  /** Returns whether the texts differ. */
  add({ label, ...subject }: Subject, before: Text, after: Text): boolean {
    if (before.prompt === after.prompt) return false;
    const name = subject.chatAppId ?? subject.prompt;
    const keyAt = (at = ''): string => `${subject.chatAppId === undefined ? 'prompt' : 'app'} ${name} ${at}`;
    if (this.entries.has(keyAt(label))) return true;

    const diff = this.#room > 0 ? `--- a/${name}\n+++ b/${name}\n${this.#hunksOf(before.prompt, after.prompt)}` : '';
    const counts = { tokensBefore: before.tokens, tokensAfter: after.tokens };
    const twin = subject.chatAppId === undefined ? undefined : this.entries.get(keyAt());
    const hasSameCounts = twin?.tokensBefore === before.tokens && twin.tokensAfter === after.tokens;
    if (hasSameCounts && (diff === '' || diff === twin.diff)) return true;
    this.#room -= diff.length;
    this.entries.set(keyAt(label), {
      ...subject,
      ...(label && { label }),
      ...counts,
      diff,
      ...(diff === '' && { diffOmitted: true }),
    });
    return true;
  }
}
