import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { bodyOf, type Stored } from '../api/documents';
import { draftOf, readDraft } from '../config/drafts';
import { hrefOf } from '../state/route';
import { useCanWrite } from '../state/session';
import { Dialog } from '../ui/dialog';
import { DocumentDiff } from '../ui/diff';
import { changeInputs } from './inputs';
import { StartDialog } from './start-dialog';
import { StoreDialog } from './store-dialog';
import type { Trial } from './use-trial';

export function PromptActions({ trial, onEdit }: { trial: Trial; onEdit: () => void }): JSX.Element {
  const { inputs, version, newest, edit, document } = trial;
  const { promptRef, editing, overrides } = inputs;
  const [asked, setAsked] = useState<'start' | 'store' | 'discard'>();
  const [copied, setCopied] = useState<Stored>();
  const close = (): void => setAsked(undefined);
  const canWrite = useCanWrite();

  /** The copy is the prompt's unsaved edit, which its own form shows too. */
  const editCopy = (of: Stored): void => {
    edit.change(draftOf('prompt', newest.data, { ...bodyOf(of), ...overrides }));
    changeInputs({ promptRef: { name: of.name as string }, editing: true, overrides: undefined });
    onEdit();
  };
  const action = (name: string, onClick: () => void, disabled = false): JSX.Element => (
    <button type="button" disabled={disabled} onClick={onClick}>
      {name}
    </button>
  );
  const store = (name: string): JSX.Element => action(name, () => setAsked('store'), !document);

  return (
    <div class="panel-head">
      <h2>{promptRef ? <a href={hrefOf('prompt', promptRef.name)}>{promptRef.name}</a> : 'Your prompt'}</h2>
      {version && <span class="badge">Version {version.meta.version}, read-only</span>}
      {editing && <span class="badge">{edit.isEdited ? 'Unsaved edit' : 'No changes yet'}</span>}
      <span class="row end">
        {!editing && action('Start over…', () => setAsked('start'))}
        {version && action('Edit a copy', () => (edit.isEdited ? setCopied(version) : editCopy(version)), !newest.data)}
        {editing && action('Discard…', () => setAsked('discard'), !edit.isEdited)}
        {canWrite && !promptRef && store('Store this prompt…')}
        {canWrite && editing && store('Store as new…')}
        {canWrite && editing && action('Save as a new version…', () => edit.save(document), !document)}
      </span>
      {asked === 'start' && <StartDialog typed={inputs.typed} onClose={close} />}
      {asked === 'discard' && (
        <Dialog title="Discard your edit?" action="Discard it" danger onConfirm={edit.discard} onClose={close}>
          <DocumentDiff before={edit.draft.base && bodyOf(edit.draft.base)} after={document} />
        </Dialog>
      )}
      {asked === 'store' && document && <StoreDialog trial={trial} onClose={close} />}
      {copied && (
        <Dialog
          title="Replace your unsaved edit?"
          action="Replace it"
          danger
          onConfirm={() => editCopy(copied)}
          onClose={() => setCopied(undefined)}
        >
          <p>
            You have an unsaved edit of this prompt. To go on with that, cancel and pick it under Version. A copy of
            version {copied.meta.version} would change it like this:
          </p>
          <DocumentDiff before={readDraft('prompt', edit.draft).body} after={bodyOf(copied)} />
        </Dialog>
      )}
    </div>
  );
}
