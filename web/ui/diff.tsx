import { diffWordsWithSpace, structuredPatch } from 'diff';
import type { ComponentChildren, JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { stringify } from 'yaml';
import { count } from '../format';
import { isObject, type JsonObject } from '../json';

const FIRST_LINES = 400;
/** Past this many edits, all is shown as replaced: the search for the shortest diff takes quadratic time. */
const MOST_LINE_EDITS = 1000;
const MOST_WORD_EDITS = 30;
const CLASSES: Record<string, string> = { '+': 'added', '-': 'removed', '@': 'gap' };

/** Marks the words that differ, where one line was replaced by one other. */
function wordsOf(lines: readonly string[], at: number): ComponentChildren {
  const text = (index: number): string => lines[index]?.slice(1) ?? '';
  const sign = (index: number): string => lines[index]?.[0] ?? ' ';
  const added = sign(at) === '+';
  const first = added ? at - 1 : at;
  const isPair = sign(first - 1) !== '-' && sign(first) === '-' && sign(first + 1) === '+' && sign(first + 2) !== '+';
  const words = isPair && diffWordsWithSpace(text(first), text(first + 1), { maxEditLength: MOST_WORD_EDITS });
  if (!words) return text(at);
  return words
    .filter((word) => !(added ? word.removed : word.added))
    .map((word) => (word.added || word.removed ? <mark>{word.value}</mark> : word.value));
}

/** The lines of a unified diff, from its first `@@`. */
export function Diff({ lines }: { lines: readonly string[] }): JSX.Element {
  const [all, setAll] = useState(false);
  const shown = all ? lines : lines.slice(0, FIRST_LINES);
  return (
    <div class="diff">
      {shown.map((line, at) => {
        const kind = CLASSES[line.charAt(0)];
        if (kind === 'gap') return at > 0 && <div class="gap">⋯</div>;
        return (
          <div class={kind}>
            <span>{line.charAt(0)}</span>
            <span>{wordsOf(lines, at)}</span>
          </div>
        );
      })}
      {shown.length < lines.length && (
        <button type="button" onClick={() => setAll(true)}>
          Show {count(lines.length - shown.length, 'more line')}
        </button>
      )}
    </div>
  );
}

/** As YAML, a prompt's lines are lines, and not one long JSON string. */
export function readable(value: unknown): string {
  if (value === undefined) return '';
  // Below the top, the order of keys can reach the model.
  const sorted = isObject(value)
    ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
    : value;
  return stringify(JSON.parse(JSON.stringify(sorted)), { lineWidth: 0 });
}

function diffLines(before: string, after: string): string[] {
  const patch = structuredPatch('', '', before, after, '', '', { context: 3, maxEditLength: MOST_LINE_EDITS });
  if (patch) return patch.hunks.flatMap((hunk) => ['@@', ...hunk.lines]);
  const signed = (text: string, sign: string): string[] =>
    text
      .split('\n')
      .slice(0, -1)
      .map((line) => sign + line);
  return [...signed(before, '-'), ...signed(after, '+')];
}

export function DocumentDiff({ before, after }: { before?: JsonObject; after?: JsonObject }): JSX.Element {
  const [old, next] = [readable(before), readable(after)];
  const lines = useMemo(() => diffLines(old, next), [old, next]);
  return lines.length > 0 ? <Diff lines={lines} /> : <p class="muted">No field differs.</p>;
}
