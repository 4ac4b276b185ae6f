import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { bodyOf, type Stored } from '../api/documents';
import { DocumentDiff } from '../ui/diff';
import { Notice } from '../ui/states';

interface Props {
  readonly base: Stored;
  /** Undefined if they deleted it. */
  readonly theirs?: Stored;
  /** Undefined while the draft's JSON does not parse. */
  readonly onKeep?: () => void;
  readonly onDiscard: () => void;
}

export function Conflict({ base, theirs, onKeep, onDiscard }: Props): JSX.Element {
  const box = useRef<HTMLDivElement>(null);
  // The save button can be a long way down the page.
  useEffect(() => box.current?.focus(), []);
  const what = theirs ? `${theirs.meta.updatedBy} saved version ${theirs.meta.version}` : 'This was deleted';
  return (
    <div ref={box} tabIndex={-1}>
      <Notice tone="error" title="Conflict: your edit is not saved">
        <p>
          {what} while you were editing version {base.meta.version}. What you typed is still below.
        </p>
        {theirs && (
          <>
            <DocumentDiff before={bodyOf(base)} after={bodyOf(theirs)} />
            <p>
              If you keep your edit, their changes to other fields stay, and yours replace theirs where you both changed
              a field. You review the result before it is saved.
            </p>
          </>
        )}
        <p class="row">
          <button type="button" class="primary" disabled={!onKeep} onClick={onKeep}>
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
