import { createTwoFilesPatch, OMIT_HEADERS } from 'diff';
import { LRUCache } from 'lru-cache';
import type { Impact } from '../../../schemas/bundle.js';
import { COST, spend } from '../../capacity/effort.js';
import type { Compiler } from '../../compiler/compile.js';
import type { Plan } from '../../compiler/plan/plan.js';
import { sameTags } from '../../compiler/plan/tag-set.js';
import { Problem } from '../../problem.js';
import type { Snapshot } from '../read/snapshot.js';
import { candidateApps } from './affected-apps.js';

/** Past this many changed lines, a diff shows all as replaced: the search for the shortest takes quadratic time. */
const MOST_EDITS = 1000;
/** A long global tag has a diff in every app, and the answer must fit in memory. */
const MOST_DIFF_CHARACTERS = 32 * 1024 * 1024;

/** How the blocks of each app change. An app that is created or deleted has none on the other side. */
export function impactOf(old: Snapshot, next: Snapshot, compiler: Compiler): Impact[] {
  const impact: Impact[] = [];
  const diffs = new LRUCache<string, string>({
    maxSize: MOST_DIFF_CHARACTERS,
    sizeCalculation: (hunks, key) => hunks.length + key.length,
  });
  let room = MOST_DIFF_CHARACTERS;
  candidateApps(old, next).forEach((chatAppId) => {
    spend(COST.parsedNode);
    const [oldPlan, newPlan] = [planOf(old, chatAppId, compiler), planOf(next, chatAppId, compiler)];
    if (oldPlan && newPlan && samePlan(oldPlan, newPlan)) return;
    const [before, after] = [compiledBlocks(oldPlan, compiler), compiledBlocks(newPlan, compiler)];
    if (before.prompt === after.prompt) return;
    const counts = { chatAppId, tokensBefore: before.tokens, tokensAfter: after.tokens };
    if (room <= 0) return void impact.push({ ...counts, diff: '', diffOmitted: true });
    const key = `${before.prompt.length} ${before.prompt}${after.prompt}`;
    const hunks = diffs.get(key) ?? hunksOf(before.prompt, after.prompt);
    diffs.set(key, hunks);
    room -= hunks.length;
    impact.push({ ...counts, diff: `--- a/${chatAppId}\n+++ b/${chatAppId}\n${hunks}` });
  });
  return impact;
}

function planOf(snapshot: Snapshot, chatAppId: string, compiler: Compiler): Plan | undefined {
  return snapshot.app(chatAppId) && compiler.plan({ chatAppId, prompt: '' }, snapshot);
}

function samePlan(a: Plan, b: Plan): boolean {
  return sameTags(a.tags, b.tags) && JSON.stringify(a.switches) === JSON.stringify(b.switches);
}

function compiledBlocks(plan: Plan | undefined, compiler: Compiler): { prompt: string; tokens: number } {
  try {
    return plan ? compiler.compile(plan).result : { prompt: '', tokens: 0 };
  } catch (error) {
    if (error instanceof Problem) return { prompt: `(does not compile: ${error.message})`, tokens: 0 };
    throw error;
  }
}

function hunksOf(before: string, after: string): string {
  const lines = before.split('\n').length + after.split('\n').length;
  spend((before && after ? lines * Math.min(lines, MOST_EDITS) * COST.readCharacter : 0) + lines * COST.step);
  const options = { context: 3, maxEditLength: MOST_EDITS, headerOptions: OMIT_HEADERS };
  const patch =
    before && after && createTwoFilesPatch('', '', `${before}\n`, `${after}\n`, undefined, undefined, options);
  if (patch) return patch;
  const side = (text: string, sign: string): [range: string, lines: string] =>
    text === '' ? ['0,0', ''] : [`1,${text.split('\n').length}`, `${sign}${text.replaceAll('\n', `\n${sign}`)}\n`];
  const [[oldRange, removed], [newRange, added]] = [side(before, '-'), side(after, '+')];
  return `@@ -${oldRange} +${newRange} @@\n${removed}${added}`;
}
