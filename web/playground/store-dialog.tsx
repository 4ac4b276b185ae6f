import type { JSX } from 'preact';
import { SaveDialog } from '../config/save-dialog';
import { FIELD_NAMES } from '../field-names';
import { listed } from '../format';
import { keptStore } from '../state/kept';
import { TextField } from '../ui/fields';
import { Notice } from '../ui/states';
import { leftOfExamples, withoutExamples } from './example-parts';
import { tryStored, typeInputs } from './inputs';
import type { Trial } from './use-trial';

/** It outlives a Cancel, as for a fix to the prompt. */
const typedName = keptStore('name', '');

export function StoreDialog({ trial, onClose }: { trial: Trial; onClose: () => void }): JSX.Element {
  const { inputs, document, input = {}, edit } = trial;
  const name = typedName.use();
  const left = inputs.promptRef ? [] : leftOfExamples(inputs.own);
  const removeLeft = (): void => {
    typeInputs({ own: withoutExamples(inputs.own) });
    onClose();
  };
  const controls = (
    <>
      <TextField
        label={FIELD_NAMES.name}
        hint='Letters, digits, ".", "_" and "-". It cannot change later.'
        value={name}
        onChange={(text = '') => typedName.set(text.trim())}
      />
      {left.length > 0 && (
        <Notice tone="warning">
          <p>This prompt still has the example's {listed(left)}.</p>
          <p>
            <button type="button" onClick={removeLeft}>
              Try it without
            </button>
          </p>
        </Notice>
      )}
    </>
  );
  const afterStoring = (): undefined => {
    // The edit has become the new prompt, and is no longer one of the old.
    if (inputs.editing) edit.discard();
    typedName.set('');
    tryStored(name);
  };
  const body = { ...document, name };
  return (
    <SaveDialog
      title="Store this prompt"
      kind="prompt"
      body={body}
      form={{ controls, question: name ? JSON.stringify(body) : undefined }}
      onSaved={afterStoring}
      onClose={onClose}
    >
      {Object.keys(input).length > 0 && (
        <p>Callers send these themselves, so they are not stored: {listed(Object.keys(input))}.</p>
      )}
    </SaveDialog>
  );
}
