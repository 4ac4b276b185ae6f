import type { ApplyResult } from '../../schemas/bundle.js';
import { stopsWrite } from '../../schemas/problem.js';
import type { Impact, Move, ReleaseResult } from '../../schemas/releases.js';
import { color, count, oneLine } from './terminal.js';
import { testLine, testSummary } from './tests.js';

/** A change, with the hunks of its document where they are known. */
export type ShownChange = ApplyResult['changes'][number] & { readonly diff?: string };

export type ShownMove = Move & { readonly diff?: string };

export interface PlanStyle {
  /** Leaves nothing out. */
  readonly all: boolean;
  /** Shows how the texts change, and not only by how many tokens. */
  readonly diffs: boolean;
}

type Group<Item> = [Item, ...Item[]];

const MOST = { names: 5, groups: 20, lines: 80 };
const ACTIONS = {
  create: { sign: '+', paint: color.green },
  update: { sign: '~', paint: color.yellow },
  delete: { sign: '-', paint: color.red },
};
const LINE_PAINT: Record<string, (text: string) => string> = { '+': color.green, '-': color.red, '@': color.cyan };

/** What an apply does. Documents and apps that change in the same way are shown once, so that 10,000 fit a screen. */
export function planLines(
  changes: readonly ShownChange[],
  result: ApplyResult,
  label: string | undefined,
  style: PlanStyle,
): string[] {
  const documents = groupBy(withoutMoves(changes, label), ({ kind, action }) => `${kind} ${action}`).flatMap(
    (ofKind) => {
      const [{ kind, action }] = ofKind;
      const { sign, paint } = ACTIONS[action];
      const alike = groupBy(ofKind, ({ diff = '' }) => changedLines(diff));
      return shortened(alike, kind, style, (group) => {
        // What is about to be deleted is always named in full.
        const subject = subjectOf(group, style.all || action === 'delete');
        return [color.bold(paint(oneLine(`${sign} ${action} ${subject}`))), ...diffLines(group[0].diff ?? '', style)];
      });
    },
  );
  const moves = label === undefined ? [] : moveLines(label, result.moves, style);
  const lines = [...documents, ...paragraph(moves), ...effectLines(result, changes, style)];
  return lines[0] === '' ? lines.slice(1) : lines;
}

export function moveLines(label: string, moves: readonly ShownMove[], style: PlanStyle): string[] {
  const alike = groupBy(moves, ({ kind, from, to, diff = '' }) => `${kind} ${from} ${to} ${changedLines(diff)}`);
  const shown = shortened(alike, 'document', style, (group) => {
    const [{ from, to, diff = '' }] = group;
    const versions = color.bold(`${from || 'no label'} → ${to || 'no label'}`);
    return [`  ${oneLine(subjectOf(group, style.all))}: ${versions}`, ...diffLines(diff, style)];
  });
  return moves.length === 0
    ? []
    : [color.bold(`The label ${label} moves on ${count(moves.length, 'document')}:`), ...shown];
}

/** Paragraphs on the impact, the new variables and the tests, each after an empty line. */
export function effectLines(result: ReleaseResult, changes: readonly ShownChange[], style: PlanStyle): string[] {
  const { impact, impactOmitted, liveAt, newVariables, tests } = result;
  const byKind = groupBy(impact, ({ chatAppId, label }) => `${chatAppId === undefined} ${label}`);
  const failed = tests.filter(({ ok }) => !ok).map((test): Group<typeof test> => [test]);
  const list = (lead: string, items: readonly string[]): string[] =>
    items.length === 0 ? [] : [`${color.bold(lead)} ${oneLine(items.join(', '))}`];
  return [
    ...byKind.flatMap((entries) => paragraph(impactLines(entries, changes, style))),
    ...paragraph([
      ...(impactOmitted ? ['How the texts change was too much work to find out.'] : []),
      ...list('Goes live at:', liveAt),
      ...list('Callers must now send:', newVariables),
      ...list('Tests:', tests.length > 0 ? [testSummary(tests)] : []),
      ...shortened(failed, 'failure', style, ([test]) => [`  ${testLine(test)}`]),
    ]),
  ];
}

/** The last line of a dry run. */
export function planEnd(what: string, revision: number, isStopped: boolean): string {
  return `Plan: ${what}, against revision ${revision}. ${isStopped ? 'Its tests would stop it.' : 'Nothing was written.'}`;
}

/** The last line of a write. One that stands although its tests would stop it was forced. */
export function writeEnd(what: string, { revision, tests }: ReleaseResult): string {
  return `${what}${tests.some(stopsWrite) ? ', by force' : ''}. The store is at revision ${revision}.`;
}

export function describeChanges({ changes, moves }: ApplyResult, label: string | undefined): string {
  const amounts = Object.keys(ACTIONS).flatMap((action) => {
    const amount = withoutMoves(changes, label).filter((change) => change.action === action).length;
    return amount > 0 ? [count(amount, action === 'update' ? action : action.replace(/e$/, 'ion'))] : [];
  });
  return [...amounts, ...(moves.length > 0 ? [`${count(moves.length, 'move')} of ${label}`] : [])].join(', ');
}

function withoutMoves(changes: readonly ShownChange[], label: string | undefined): ShownChange[] {
  return changes.filter(({ kind, id }) => label === undefined || kind !== 'label' || !id.endsWith(`/${label}`));
}

function paragraph(lines: readonly string[]): string[] {
  return lines.length === 0 ? [] : ['', ...lines];
}

function subjectOf(group: Group<{ kind: string; id: string }>, all: boolean): string {
  const [{ kind }] = group;
  if (kind === 'site') return kind;
  return `${group.length > 1 ? `${count(group.length, kind)}:` : kind} ${names(group, ({ id }) => id, all)}`;
}

/** For entries that are all of apps or all of prompts, at one label. */
function impactLines(impact: Group<Impact>, changes: readonly ShownChange[], style: PlanStyle): string[] {
  const [{ chatAppId: firstApp, label }] = impact;
  const noun = firstApp === undefined ? 'prompt' : 'app';
  // All the blocks of a new or deleted app change, which says nothing.
  const whole = new Set<string | undefined>(
    changes.filter(({ kind, action }) => kind === 'app' && action !== 'update').map(({ id }) => id),
  );
  const hunksOf = ({ chatAppId, diff }: Impact): string =>
    style.diffs && !whole.has(chatAppId) ? diff.slice(diff.indexOf('\n@@') + 1) : '';
  const growth = ({ tokensBefore, tokensAfter }: Impact): number => tokensAfter - tokensBefore;

  const alike = groupBy(impact, (entry) => `${growth(entry)} ${changedLines(hunksOf(entry))}`);
  alike.sort(([a], [b]) => Math.abs(growth(b)) - Math.abs(growth(a)));
  const shown = shortened(alike, noun, style, (group) => {
    const [before, after] = [range(group, 'tokensBefore'), range(group, 'tokensAfter')];
    const by = growth(group[0]).toLocaleString('en', { signDisplay: 'always' });
    const subjects = oneLine(names(group, ({ chatAppId, prompt }) => chatAppId ?? prompt ?? '', style.all));
    return [
      `  ${subjects}: ${color.bold(`${before} → ${after} tokens (${by})`)}`,
      ...diffLines(hunksOf(group[0]), style),
    ];
  });
  const heading = `${noun === 'app' ? 'Blocks' : 'Partials or tags'} change in ${count(impact.length, noun)}`;
  return [color.bold(oneLine(`${heading}${label === undefined ? '' : ` at ${label}`}:`)), ...shown];
}

function groupBy<Item>(items: readonly Item[], keyOf: (item: Item) => string): Group<Item>[] {
  const groups = new Map<string, Group<Item>>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return [...groups.values()];
}

function changedLines(hunks: string): string {
  return hunks
    .split('\n')
    .filter((line) => line.startsWith('+') || line.startsWith('-'))
    .join('\n');
}

function shortened<Item>(
  groups: readonly Group<Item>[],
  noun: string,
  { all }: PlanStyle,
  show: (group: Group<Item>) => string[],
): string[] {
  const shown = all ? groups : groups.slice(0, MOST.groups);
  const left = groups.slice(shown.length).flat().length;
  return [...shown.flatMap(show), ...(left > 0 ? [leftOut(left, noun)] : [])];
}

function leftOut(amount: number, noun: string): string {
  return color.dim(`  … and ${count(amount, `more ${noun}`)}; --all shows them`);
}

function names<Item>(group: readonly Item[], nameOf: (item: Item) => string, all: boolean): string {
  const shown = all ? group : group.slice(0, MOST.names);
  const left = group.length - shown.length;
  return shown.map(nameOf).join(', ') + (left > 0 ? ` and ${left.toLocaleString('en')} more` : '');
}

function range(group: readonly Impact[], field: 'tokensBefore' | 'tokensAfter'): string {
  const sorted = group.map((app) => app[field]).sort((a, b) => a - b);
  return [...new Set([sorted[0], sorted.at(-1)])].map((tokens) => tokens?.toLocaleString('en')).join('–');
}

function diffLines(hunks: string, { all }: PlanStyle): string[] {
  const lines = hunks.split('\n').filter((line) => line !== '');
  const shown = (all ? lines : lines.slice(0, MOST.lines)).map((line) => {
    const paint = LINE_PAINT[line.charAt(0)];
    // Blanks at the end of a changed line may be all that changed.
    const text = oneLine(line);
    return `    ${paint ? paint(text.trimEnd().padEnd(text.length, '·')) : text.trimEnd()}`;
  });
  return shown.length < lines.length ? [...shown, leftOut(lines.length - shown.length, 'line')] : shown;
}
