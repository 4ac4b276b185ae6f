import type { JSX } from 'preact';
import { ID_FIELDS, type Address, type Kind, type Stored } from '../api/documents';
import { FIELD_NAMES } from '../field-names';
import { PromptForm } from '../prompt/prompt-form';
import { useCanWrite, useIsAdmin } from '../state/session';
import { TextField } from '../ui/fields';
import { Notice } from '../ui/states';
import { describeFault, draftOf, readDraft, withFields } from './drafts';
import type { FormProps } from './form';
import { AppForm, SiteForm } from './layer-forms';
import { TagForm } from './tag-form';
import { useEdit } from './use-edit';

const FORMS = { site: SiteForm, app: AppForm, tag: TagForm, prompt: PromptForm };

function IdFields({ kind, draft, onChange }: FormProps & { kind: Kind }): JSX.Element {
  return (
    <section class="card columns">
      {ID_FIELDS[kind].map((field) => (
        <TextField
          key={field}
          label={FIELD_NAMES[field]}
          hint={`Letters, digits, ${kind === 'tag' ? '' : '".", '}"_" and "-". It cannot change later.`}
          value={draft.fields[field] as string | undefined}
          onChange={(value) => onChange(withFields(draft, { [field]: value?.trim() }))}
        />
      ))}
    </section>
  );
}

/** The id is empty for a new document. */
function Editor({ address, stored }: { address: Address; stored: Stored | null }): JSX.Element {
  const { kind } = address;
  const { draft, isEdited, conflicts, change, discard, save, view } = useEdit(address, stored);
  const [fault] = readDraft(kind, draft).faults;
  const lacksId = ID_FIELDS[kind].some((field) => !draft.fields[field]);
  const trouble = fault ? describeFault(kind, fault) : conflicts && 'Someone else has changed this meanwhile';
  const Form = FORMS[kind];
  const form = { draft, readOnly: false, onChange: change };
  return (
    <div class="stack roomy">
      {view}
      {!useIsAdmin() && kind !== 'prompt' && Object.keys(stored?.meta.labels ?? {}).length === 0 && (
        <Notice tone="warning">
          This {kind} has no label, so an edit would go live at once. Only an admin can save that.
        </Notice>
      )}
      {address.id === '' && <IdFields kind={kind} {...form} />}
      <Form {...form} />
      <footer class="save-bar row">
        <span class={trouble ? 'fault' : 'muted'} role="status">
          {trouble || (isEdited ? 'Unsaved changes' : 'No changes')}
        </span>
        <button type="button" disabled={!isEdited} onClick={discard}>
          Discard
        </button>
        <button type="button" class="primary" disabled={!isEdited || !!fault || lacksId} onClick={() => save()}>
          Review and save…
        </button>
      </footer>
    </div>
  );
}

export function DocumentEditor(props: { address: Address; stored: Stored | null }): JSX.Element {
  const { kind } = props.address;
  const Form = FORMS[kind];
  if (useCanWrite()) return <Editor {...props} />;
  return (
    <fieldset class="stack roomy" disabled>
      <Form draft={draftOf(kind, props.stored)} readOnly onChange={() => undefined} />
    </fieldset>
  );
}
