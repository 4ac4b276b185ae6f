import type { JSX, Ref } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { bodyOf, type Kind, type Stored } from '../api/documents';
import { describeField } from '../field-names';
import { count } from '../format';
import type { JsonObject } from '../json';
import { DocumentDiff, readable } from '../ui/diff';
import { Choice, type Options } from '../ui/fields';
import { Notice } from '../ui/states';
import { merge, type Clash, type Side } from './merge';

const SIDES: Options<Side | undefined> = [
  ['mine', 'Mine'],
  ['theirs', 'Theirs'],
  ['both', 'Both'],
];

function ClashEntry(props: { clash: Clash; pick?: Side; onPick: (pick?: Side) => void }): JSX.Element {
  const { path, line, base, mine, theirs } = props.clash;
  const place = `${describeField(path)}${line ? `, line ${line}` : ''}`;
  const side = (title: string, value: unknown): JSX.Element => {
    const text = line ? (value as string[]).join('\n') : typeof value === 'string' ? value : readable(value);
    return (
      <div class="field">
        <span>{title}</span>
        <pre class="listing">{text || <span class="muted">Nothing</span>}</pre>
      </div>
    );
  };
  return (
    <div class="card stack tight" role="group" aria-label={`Clash in ${place}`}>
      <Choice label={place} options={line ? SIDES : SIDES.slice(0, 2)} value={props.pick} onChange={props.onPick} />
      <div class="columns">
        {side('It was', base)}
        {side('Mine', mine)}
        {side('Theirs', theirs)}
      </div>
    </div>
  );
}

interface Props {
  readonly kind: Kind;
  /** Undefined if the edit was to bring back a deleted document. */
  readonly base?: Stored;
  /** Undefined while the draft has a fault. */
  readonly mine?: JsonObject;
  /** Null if they deleted it. */
  readonly theirs: Stored | null;
  readonly box?: Ref<HTMLDivElement>;
  readonly onKeep: (merged: JsonObject) => void;
  readonly onDiscard: () => void;
}

export function Conflict({ kind, base, mine, theirs, box, onKeep, onDiscard }: Props): JSX.Element {
  // By the clash itself, so that a pick never passes to another after more typing or another save.
  const [picked, setPicked] = useState<Record<string, Side | undefined>>({});
  const before = base ? bodyOf(base) : {};
  const sides = mine && theirs && { base: before, mine, theirs: bodyOf(theirs) };
  const clashes = useMemo(() => (sides ? merge(kind, sides).clashes : []), [JSON.stringify(sides)]);
  const picks = clashes.map((clash) => picked[JSON.stringify(clash)]);
  const what = theirs ? `${theirs.meta.updatedBy} saved version ${theirs.meta.version}` : 'This was deleted';
  return (
    <div ref={box} tabIndex={-1}>
      <Notice tone="error" title="Conflict: your edit is not saved">
        <p>
          {what} while you were editing{base && ` version ${base.meta.version}`}. What you typed is still here.
        </p>
        {theirs && <DocumentDiff before={before} after={bodyOf(theirs)} />}
        {!mine && <p>To keep your edit, first mend the fault in it.</p>}
        {sides && (
          <p>
            {clashes.length > 0 && `Your changes clash in ${count(clashes.length, 'place')}. Choose what stays there. `}
            Keeping your edit keeps their {clashes.length > 0 && 'other '}changes too, and you review the result before
            it is saved.
          </p>
        )}
        {clashes.map((clash, at) => (
          <ClashEntry
            clash={clash}
            pick={picks[at]}
            onPick={(pick) => setPicked({ ...picked, [JSON.stringify(clash)]: pick })}
          />
        ))}
        <p class="row">
          <button
            type="button"
            class="primary"
            disabled={!mine || picks.includes(undefined)}
            onClick={() => onKeep(sides ? merge(kind, sides, picks).merged : mine!)}
          >
            Keep my edit
          </button>
          <button type="button" onClick={onDiscard}>
            Discard my edit
          </button>
        </p>
      </Notice>
    </div>
  );
}
