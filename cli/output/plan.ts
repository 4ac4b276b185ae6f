import type { ApplyResult, Impact } from '../../schemas/bundle.js';
import { color, count, oneLine } from './terminal.js';

/** A change, with the hunks of its document where they are known. */
export type ShownChange = ApplyResult['changes'][number] & { readonly diff?: string };

export interface PlanStyle {
  /** Leaves nothing out. */
  readonly all: boolean;
  /** Shows how the blocks change, and not only by how many tokens. */
  readonly blocks: boolean;
}

type Group<Item> = [Item, ...Item[]];

const MOST = { names: 5, groups: 20, lines: 80 };
const ACTIONS = {
  create: { sign: '+', paint: color.green },
  update: { sign: '~', paint: color.yellow },
  delete: { sign: '-', paint: color.red },
};
const LINE_PAINT: Record<string, (text: string) => string> = { '+': color.green, '-': color.red, '@': color.cyan };

/** Documents and apps that change in the same way are shown once, so one edit to a tag of 10,000 apps fits a screen. */
export function planLines(changes: readonly ShownChange[], impact: readonly Impact[], style: PlanStyle): string[] {
  const documents = groupBy(changes, ({ kind, action }) => `${kind} ${action}`).flatMap((ofKind) => {
    const [{ kind, action }] = ofKind;
    const { sign, paint } = ACTIONS[action];
    const alike = groupBy(ofKind, ({ diff = '' }) => changedLines(diff));
    return shortened(alike, kind, style, (group) => {
      // What is about to be deleted is always named in full.
      const ids = names(group, ({ id }) => id, style.all || action === 'delete');
      const subject = kind === 'site' ? kind : `${group.length > 1 ? count(group.length, kind) + ':' : kind} ${ids}`;
      return [color.bold(paint(oneLine(`${sign} ${action} ${subject}`))), ...diffLines(group[0].diff ?? '', style)];
    });
  });
  return impact.length === 0 ? documents : [...documents, '', ...impactLines(impact, changes, style)];
}

export function describeChanges(changes: readonly ShownChange[]): string {
  const amounts = Object.keys(ACTIONS).flatMap((action) => {
    const amount = changes.filter((change) => change.action === action).length;
    return amount > 0 ? [count(amount, action === 'update' ? action : action.replace(/e$/, 'ion'))] : [];
  });
  return amounts.join(', ');
}

function impactLines(impact: readonly Impact[], changes: readonly ShownChange[], style: PlanStyle): string[] {
  // All the blocks of a new or deleted app change, which says nothing.
  const whole = new Set(
    changes.filter(({ kind, action }) => kind === 'app' && action !== 'update').map(({ id }) => id),
  );
  const hunksOf = ({ chatAppId, diff }: Impact): string =>
    style.blocks && !whole.has(chatAppId) ? diff.slice(diff.indexOf('\n@@') + 1) : '';
  const growth = ({ tokensBefore, tokensAfter }: Impact): number => tokensAfter - tokensBefore;

  const alike = groupBy(impact, (app) => `${growth(app)} ${changedLines(hunksOf(app))}`);
  alike.sort(([a], [b]) => Math.abs(growth(b)) - Math.abs(growth(a)));
  const shown = shortened(alike, 'app', style, (group) => {
    const [before, after] = [range(group, 'tokensBefore'), range(group, 'tokensAfter')];
    const by = growth(group[0]).toLocaleString('en', { signDisplay: 'always' });
    const apps = oneLine(names(group, ({ chatAppId }) => chatAppId, style.all));
    return [`  ${apps}: ${color.bold(`${before} → ${after} tokens (${by})`)}`, ...diffLines(hunksOf(group[0]), style)];
  });
  return [color.bold(`Blocks change in ${count(impact.length, 'app')}:`), ...shown];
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
