import type { ComponentChildren, JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { idOf, keyOf, saveDocument, type Kind, type Stored } from '../api/documents';
import type { JsonObject } from '../json';
import { refresh } from '../state/freshness';
import { wrote } from '../state/use-document';
import { Notice } from '../ui/states';
import { Time } from '../ui/time';
import { DocumentChange, planChange, type Change } from '../write/document-change';
import { WriteDialog, type DialogProps } from '../write/write-dialog';

interface Props extends Omit<DialogProps, 'action'> {
  readonly kind: Kind;
  /** Undefined for a new document. */
  readonly base?: Stored;
  readonly body: JsonObject;
  /** Returns where to go next, if anywhere. */
  readonly onSaved: (id: string) => string | undefined;
  /** Where the screen behind can settle a conflict, the dialog gives way to that. */
  readonly onConflict?: () => void;
  readonly children?: ComponentChildren;
}

function Overtaken({ kind, current, onConflict }: Change & { onConflict?: () => void }): JSX.Element | null {
  useEffect(() => onConflict?.(), []);
  if (onConflict || !current) return null;
  return (
    <Notice tone="error">
      <p>
        The {kind} "{idOf(kind, current)}" exists already: {current.meta.updatedBy} saved its version{' '}
        {current.meta.version} on <Time at={current.meta.updatedAt} />. Choose another id.
      </p>
    </Notice>
  );
}

export function SaveDialog({ kind, base, body, onSaved, onConflict, children, ...dialog }: Props): JSX.Element {
  const address = { kind, id: idOf(kind, body) };
  const giveWay = (): void => {
    refresh();
    dialog.onClose();
    onConflict?.();
  };
  const rehearse = async (signal?: AbortSignal): Promise<Change & { blocked: boolean }> => {
    const change = await planChange(kind, body, signal);
    return { ...change, blocked: !change.done && change.current?.meta.version !== base?.meta.version };
  };
  return (
    <WriteDialog
      {...dialog}
      action="Save"
      subject={`save ${keyOf(base ? address : { kind, id: '' })}`}
      rehearse={rehearse}
      commit={({ current }, query) => saveDocument(address, body, current, query)}
      onDone={(saved) => {
        wrote(address, saved);
        return { message: `Saved as version ${saved.meta.version}.`, href: onSaved(address.id) };
      }}
    >
      {(change) =>
        change.blocked ? (
          <Overtaken {...change} onConflict={onConflict && giveWay} />
        ) : (
          <>
            {children}
            <DocumentChange change={change} />
          </>
        )
      }
    </WriteDialog>
  );
}
