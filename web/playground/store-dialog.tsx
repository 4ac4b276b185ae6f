import type { JSX } from 'preact';
import { SaveDialog } from '../config/save-dialog';
import { FIELD_NAMES } from '../field-names';
import { listed } from '../format';
import type { JsonObject } from '../json';
import { isStorable } from '../prompt/fields';
import { PARTS } from '../prompt/parts';
import { keptStore } from '../state/kept';
import { TextField } from '../ui/fields';
import { Notice } from '../ui/states';
import { leftOfExamples } from './example-parts';
import { choosePrompt } from './inputs';
import type { Trial } from './use-trial';

/** It outlives a Cancel, as for a fix to the prompt. */
const typedName = keptStore('name', '');

export function StoreDialog(props: { document: JsonObject; trial: Trial; onClose: () => void }): JSX.Element {
  const { document, trial, onClose } = props;
  const name = typedName.use();
  const notStored = Object.keys(trial.input ?? {}).filter((field) => !isStorable(field));
  const left = trial.inputs.promptRef ? [] : leftOfExamples(trial.inputs.own);
  const controls = (
    <TextField
      label={FIELD_NAMES.name}
      hint='Letters, digits, ".", "_" and "-". It cannot change later.'
      value={name}
      onChange={(text = '') => typedName.set(text.trim())}
    />
  );
  const tryStored = (): undefined => {
    typedName.set('');
    choosePrompt({ name });
  };
  return (
    <SaveDialog
      title="Store this prompt"
      kind="prompt"
      body={{ ...document, name }}
      form={{ controls, question: name || null }}
      onSaved={tryStored}
      onClose={onClose}
    >
      {left.length > 0 && (
        <Notice tone="warning">
          Some of this is still the example's: see {listed(left.map((part) => `"${PARTS[part]}"`))}.
        </Notice>
      )}
      {notStored.length > 0 && <p>Callers send these themselves, so they are not stored: {listed(notStored)}.</p>}
    </SaveDialog>
  );
}
