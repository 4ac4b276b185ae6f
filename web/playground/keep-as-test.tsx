import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { readDraft, type Draft } from '../config/drafts';
import { omit, pretty, unlessEmpty } from '../json';
import { announce } from '../ui/toast';
import { choosePrompt, typeInputs } from './inputs';
import { TestDialog, type Test, type Tried } from './test-dialog';
import type { Trial } from './use-trial';

/** Whoever runs a test chooses these. */
const NOT_IN_A_TEST = ['prompt', 'promptRef', 'revision', 'label', 'rolloutKey', 'explain'];

export function KeepAsTest({ trial, onKept }: { trial: Trial; onKept: () => void }): JSX.Element {
  const { inputs, edit, input, outcome, newest, version, document } = trial;
  const { promptRef } = inputs;
  const [asked, setAsked] = useState<Tried>();
  const draft = promptRef ? edit.draft : inputs.own;
  const target = document ?? readDraft('prompt', draft).body;
  const isReady = input && outcome.data && !outcome.pending && target && (!promptRef || newest.data);

  const remark =
    version && (edit.isEdited || version.meta.version !== newest.data?.meta.version)
      ? `You tried version ${version.meta.version}. The test is added to ${edit.isEdited ? 'your unsaved edit' : 'an edit of the newest version'}.`
      : undefined;

  const keep = (test: Test): void => {
    const next: Draft = {
      ...draft,
      texts: { ...draft.texts, tests: pretty([...((target?.tests ?? []) as Test[]), test]) },
    };
    if (promptRef) {
      edit.change(next);
      choosePrompt({ name: promptRef.name }, true);
    } else {
      typeInputs({ own: next });
    }
    announce(`The test is added. ${promptRef ? 'Save' : 'Store'} the prompt to keep it.`);
    onKept();
  };
  return (
    <div class="panel-corner">
      <button
        type="button"
        disabled={!isReady}
        onClick={() =>
          setAsked({
            request: unlessEmpty(omit(input!, NOT_IN_A_TEST)),
            outcome: outcome.data!,
            target: target!,
            remark,
          })
        }
      >
        Keep as a test…
      </button>
      {asked && <TestDialog {...asked} onKeep={keep} onClose={() => setAsked(undefined)} />}
    </div>
  );
}
