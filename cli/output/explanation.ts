import type { CompileResult, Explanation, Source } from '../../schemas/compile-result.js';
import { cacheLines, callSummary } from './call.js';
import { section, table } from './table.js';
import { color, count, oneLine } from './terminal.js';

const PAINT: Record<Source['kind'], (text: string) => string> = {
  prompt: color.reset,
  phase: color.magenta,
  chat: color.reset,
  turn: color.reset,
  partial: color.blue,
  block: color.cyan,
  tag: color.green,
  slot: color.red,
  value: color.yellow,
  separator: color.dim,
};
const MOST_IN_MARGIN = 4;

interface Share {
  readonly number: number;
  readonly source: Source;
  tokens: number;
}

/** The prompt with its sources' numbers in the margin, then a table for each kind of decision. */
export function explanationLines(result: CompileResult, explain: Explanation): string[] {
  const shares = new Map<string, Share>();
  const linesOf = (segments: Explanation['segments']): string[] =>
    promptLines(
      segments.map(({ text, tokens, source }) => {
        const share = shares.get(nameOf(source)) ?? { number: shares.size + 1, source, tokens: 0 };
        shares.set(nameOf(source), share);
        share.tokens += tokens;
        return { text, share };
      }),
    );
  const { features, tags, phases, nodes, cache } = explain;
  const { turn, dropped = [] } = result;
  const yesOrNo = (holds: boolean): string => (holds ? 'yes' : 'no');
  const stableEnd = cache.brokenBy === undefined ? '' : `, up to the line with ${oneLine(cache.brokenBy)}`;
  return [
    ...linesOf(explain.segments),
    ...(explain.messages ?? []).flatMap(({ kind, role, segments }) => [
      '',
      color.bold(
        turn && kind === 'turn'
          ? `Turn text (${oneLine(turn.placement)}, ${count(turn.tokens, 'token')})`
          : `Chat (${oneLine(role)})`,
      ),
      ...linesOf(segments),
    ]),
    '',
    ...tokenTable([...shares.values()]),
    `${count(result.tokens, 'token')} as a whole. A provider can cache the first ${cache.stableTokens}${stableEnd}.`,
    ...callSummary(result),
    ...cacheLines(explain),
    ...section(
      ['SWITCH', 'ON', 'DECIDED BY'],
      Object.entries(features).map(([name, { enabled, from }]) => [name, yesOrNo(enabled), from]),
    ),
    ...section(
      ['TAG', 'INCLUDED', 'REASON'],
      tags.map(({ scope, tag, included, reason }) => [`${scope}/${tag}`, yesOrNo(included), reason]),
    ),
    ...section(
      ['PHASE', 'APPLIED', 'REASON'],
      phases.map(({ name, applied, reason }) => [name, yesOrNo(applied), reason]),
    ),
    ...section(
      ['NODE', 'TYPE', 'EXIT'],
      nodes.map(({ name, type, exit }) => [name, type, exit || '(end)']),
    ),
    ...section(
      ['DROPPED', 'KIND'],
      dropped.map(({ name, kind }) => [name, kind]),
    ),
  ];
}

function nameOf({ kind, name }: Source): string {
  return name === undefined ? kind : `${kind} ${name}`;
}

function promptLines(pieces: readonly { text: string; share: Share }[]): string[] {
  let line = { numbers: new Set<number>(), text: '' };
  const lines = [line];
  for (const { text, share } of pieces) {
    const { kind } = share.source;
    // A value shares its line with the text around it, so the margin alone would not show where it ends.
    const parts = (kind === 'value' || kind === 'slot' ? `«${text}»` : text).split('\n');
    parts.forEach((part, index) => {
      if (index > 0) lines.push((line = { numbers: new Set(), text: '' }));
      if (part === '') return;
      line.numbers.add(share.number);
      line.text += PAINT[kind](oneLine(part));
    });
  }
  const margins = lines.map(
    ({ numbers }) => [...numbers].slice(0, MOST_IN_MARGIN).join(',') + (numbers.size > MOST_IN_MARGIN ? '…' : ''),
  );
  const width = margins.reduce((most, { length }) => Math.max(most, length), 0);
  return lines.map(({ text }, index) => color.dim(`${margins[index]?.padStart(width)} │`) + (text && ` ${text}`));
}

function tokenTable(shares: readonly Share[]): string[] {
  const [heading = '', ...rows] = table(
    ['#', 'SOURCE', 'TOKENS'],
    shares.map(({ number, source, tokens }) => [number, nameOf(source), tokens]),
  );
  return [heading, ...shares.map(({ source }, index) => PAINT[source.kind](rows[index] ?? ''))];
}
