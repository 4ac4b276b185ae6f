import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Schemas } from '../api/types';
import { count } from '../format';
import { createStore } from '../state/store';
import { CopyButton } from '../ui/copy-button';
import { Switch } from '../ui/fields';
import { Empty, Notice } from '../ui/states';
import type { Compiled } from './compile';
import { useScrollToChange } from './use-scroll-to-change';

/** A long loop can make a segment of every word. Past this many, the rest is plain text. */
const MOST_COLOURED = 3000;
const FOLDED_LENGTH = 36;

type Segment = Schemas['Explanation']['segments'][number];

const folding = createStore(false);

function firstWords(text: string): string {
  return text.slice(0, FOLDED_LENGTH).replace(/\n[^]*|\s\S*$/, '');
}

/** The style sheet draws the label, so that it is never selected or copied with the prompt. */
function Piece({ text, tokens, source: { kind, name }, fold }: Segment & { fold: boolean }): JSX.Element {
  const label = name === undefined ? kind : `${kind} ${name}`;
  const labelled = !['separator', 'prompt', 'chat', 'turn'].includes(kind) && text.trim() !== '';
  const folded = fold && (kind === 'block' || kind === 'tag') && text.length > FOLDED_LENGTH;
  return (
    <span
      data-source={kind}
      data-label={labelled ? label : undefined}
      data-folded={folded ? count(tokens, 'token') : undefined}
      title={`${label}: ${count(tokens, 'token')}`}
    >
      {folded ? firstWords(text) : text}
    </span>
  );
}

function piecesOf(segments: readonly Segment[], fold: boolean): (JSX.Element | string)[] {
  return segments.map((segment, at) => (at < MOST_COLOURED ? <Piece {...segment} fold={fold} /> : segment.text));
}

export function CompiledPrompt({ compiled, pending }: { compiled: Compiled; pending: boolean }): JSX.Element {
  const { prompt, explain, warnings, dropped = [], stale } = compiled;
  const fold = folding.use();
  const text = useScrollToChange(explain.segments);
  // Kept, so that a keystroke does not render a long result again.
  const pieces = useMemo(() => piecesOf(explain.segments, fold), [explain, fold]);
  return (
    <>
      <div class="row between compiled-tools">
        <Switch label="Fold blocks and tags" value={fold} onChange={folding.set} />
        <CopyButton label="Copy the prompt" text={prompt} disabled={pending} />
      </div>
      {stale && <Notice tone="warning">The server cannot reach Postgres, so this may be out of date.</Notice>}
      {warnings.map(({ message }) => (
        <Notice tone="warning">{message}</Notice>
      ))}
      {dropped.length > 0 && !explain.fit && (
        <Notice tone="info">
          Dropped to fit the budget: {dropped.map(({ kind, name }) => `${kind} ${name}`).join(', ')}.
        </Notice>
      )}
      {prompt === '' && !explain.messages ? (
        <Empty title="The prompt is empty">Type one, or pick an app that has blocks.</Empty>
      ) : (
        <pre class="compiled" ref={text}>
          {pieces}
        </pre>
      )}
      {explain.messages?.map(({ kind, role, segments }) => (
        <div class="authored">
          <h3 class="hint">{kind === 'turn' ? 'Turn text' : `Example, ${role}`}</h3>
          <pre class="compiled">{piecesOf(segments, false)}</pre>
        </div>
      ))}
    </>
  );
}
