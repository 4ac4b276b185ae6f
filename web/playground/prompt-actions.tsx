import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { bodyOf, type Stored } from '../api/documents';
import { draftOf, readDraft } from '../config/drafts';
import type { JsonObject } from '../json';
import { hrefOf } from '../state/route';
import { useCanWrite } from '../state/session';
import { Dialog } from '../ui/dialog';
import { DocumentDiff } from '../ui/diff';
import { changeInputs } from './inputs';
import { StartDialog } from './start-dialog';
import { StoreDialog } from './store-dialog';
import type { Trial } from './use-trial';

type Asked = { start: true } | { store: JsonObject } | { copy: Stored };

export function PromptActions({ trial }: { trial: Trial }): JSX.Element {
  const { inputs, version, newest, edit, document } = trial;
  const { promptRef, editing, overrides } = inputs;
  const [asked, setAsked] = useState<Asked>();
  const close = (): void => setAsked(undefined);
  const canWrite = useCanWrite();

  /** The copy is the prompt's unsaved edit, which its own form shows too. */
  const editCopy = (of: Stored): void => {
    edit.change(draftOf('prompt', newest.data, { ...bodyOf(of), ...overrides }));
    changeInputs({ promptRef: { name: of.name as string }, editing: true, overrides: undefined });
  };
  const action = (name: string, onClick: () => void, disabled = false): JSX.Element => (
    <button type="button" disabled={disabled} onClick={onClick}>
      {name}
    </button>
  );
  const store = (name: string): JSX.Element => action(name, () => setAsked({ store: document! }), !document);

  return (
    <div class="panel-head">
      <h2>{promptRef ? <a href={hrefOf('prompt', promptRef.name)}>{promptRef.name}</a> : 'Your prompt'}</h2>
      {version && <span class="badge">Version {version.meta.version}, read-only</span>}
      {editing && <span class="badge">{edit.isEdited ? 'Unsaved edit' : 'No changes yet'}</span>}
      <span class="row end">
        {!editing && action('Start over…', () => setAsked({ start: true }))}
        {version &&
          action('Edit a copy', () => (edit.isEdited ? setAsked({ copy: version }) : editCopy(version)), !newest.data)}
        {editing && action('Discard', edit.discard, !edit.isEdited)}
        {canWrite && !promptRef && store('Store this prompt…')}
        {canWrite && editing && store('Store as a new prompt…')}
        {canWrite && editing && action('Save as a new version…', () => edit.save(document), !document)}
      </span>
      {asked && 'start' in asked && <StartDialog typed={inputs.typed} onClose={close} />}
      {asked && 'store' in asked && <StoreDialog document={asked.store} trial={trial} onClose={close} />}
      {asked && 'copy' in asked && (
        <Dialog
          title="Replace your unsaved edit?"
          action="Replace it"
          danger
          onConfirm={() => editCopy(asked.copy)}
          onClose={close}
        >
          <p>
            You have an unsaved edit of this prompt. To go on with that, cancel and pick it under Version. A copy of
            version {asked.copy.meta.version} would change it like this:
          </p>
          <DocumentDiff before={readDraft('prompt', edit.draft).body} after={bodyOf(asked.copy)} />
        </Dialog>
      )}
    </div>
  );
}
