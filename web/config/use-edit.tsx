import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { bodyOf, keyOf, type Address, type Stored } from '../api/documents';
import { same, type JsonObject } from '../json';
import { Conflict } from '../merge/conflict';
import { hrefOf } from '../state/route';
import { draftOf, drafts, keepDraft, readDraft, type Draft } from './drafts';
import { SaveDialog } from './save-dialog';

export interface Edit {
  readonly draft: Draft;
  readonly isEdited: boolean;
  /** Someone else has written the document since the edit began. */
  readonly conflicts: boolean;
  readonly change: (draft: Draft) => void;
  readonly discard: () => void;
  /** Opens the review of the draft, or of `body` in its place. A conflict has to be settled first. */
  readonly save: (body?: JsonObject) => void;
  /** The conflict and the review, while there are any. */
  readonly view: JSX.Element;
}

/** The way from a stored document to its next version. A new document's id is empty. */
export function useEdit(address: Address, stored: Stored | null, onSaved?: () => void): Edit {
  const { kind } = address;
  const edited = drafts.use()[keyOf(address)];
  const draft = edited ?? draftOf(kind, stored);
  const { base } = draft;
  const [saving, setSaving] = useState<{ draft: Draft; body: JsonObject }>();
  const [seeksConflict, setSeeksConflict] = useState(false);
  const box = useRef<HTMLDivElement>(null);
  // Versions only count up, so a lower one is a read that has not caught up.
  const isOvertaken = stored ? stored.meta.version > (base?.meta.version ?? 0) : base !== undefined;
  // As after a save whose answer never arrived.
  const isStored = isOvertaken && !!stored && same(readDraft(kind, draft).body, bodyOf(stored));
  const conflicts = isOvertaken && !isStored;
  const discard = (): void => keepDraft(address, undefined);
  useLayoutEffect(() => {
    if (isStored) discard();
  });

  // It can be a long way from the save button. But one that comes while its user types must not take the focus.
  useLayoutEffect(() => {
    if (!seeksConflict || !conflicts) return;
    box.current?.focus();
    setSeeksConflict(false);
  });

  const save: Edit['save'] = (body = readDraft(kind, draft).body) => {
    if (conflicts) setSeeksConflict(true);
    else if (body) setSaving({ draft, body });
  };
  const afterSave = (id: string): string | undefined => {
    // What was typed while the write was on its way stays, to be merged with it.
    if (drafts.get()[keyOf(address)] === saving?.draft) discard();
    onSaved?.();
    return address.id ? undefined : hrefOf(kind, id);
  };

  const view = (
    <>
      {conflicts && !saving && (
        <Conflict
          kind={kind}
          base={base}
          mine={readDraft(kind, draft).body}
          theirs={stored}
          box={box}
          onKeep={(merged) => keepDraft(address, draftOf(kind, stored, merged))}
          onDiscard={discard}
        />
      )}
      {saving && (
        <SaveDialog
          title="Review the change"
          kind={kind}
          base={saving.draft.base}
          body={saving.body}
          onSaved={afterSave}
          onConflict={address.id ? () => setSeeksConflict(true) : undefined}
          onClose={() => setSaving(undefined)}
        />
      )}
    </>
  );
  return { draft, isEdited: !!edited, conflicts, change: (next) => keepDraft(address, next), discard, save, view };
}
