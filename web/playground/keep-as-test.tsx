import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Schemas } from '../api/types';
import { readDraft, type Draft } from '../config/drafts';
import { listed } from '../format';
import { omit, pick, pretty, unlessEmpty, type JsonObject } from '../json';
import { DraftTestResults, useDraftTests } from '../prompt/draft-tests';
import { Dialog } from '../ui/dialog';
import { readable } from '../ui/diff';
import { Switch, TextField } from '../ui/fields';
import { Notice } from '../ui/states';
import { announce } from '../ui/toast';
import type { Outcome } from './compile';
import { choosePrompt, typeInputs } from './inputs';
import type { Trial } from './use-trial';

/** Whoever runs a test chooses these. */
const NOT_IN_A_TEST = ['prompt', 'promptRef', 'revision', 'label', 'rolloutKey', 'explain'];

type Test = Schemas['PromptTest'];

function linesOf(text = ''): string[] | undefined {
  return unlessEmpty(text.split('\n').filter((line) => line.trim() !== ''));
}

interface Props {
  readonly request: Test['request'];
  readonly outcome: Outcome;
  /** The prompt that gets the test, and why that is not the one that was tried, if so. */
  readonly target: JsonObject;
  readonly remark?: string;
  readonly onKeep: (test: Test) => void;
  readonly onClose: () => void;
}

function TestDialog({ request, outcome: { compiled, refusal }, target, remark, onKeep, onClose }: Props): JSX.Element {
  const taken = ((target.tests ?? []) as Test[]).map((each) => each.name);
  const [typed, setTyped] = useState<{ name?: string; contains?: string; excludes?: string; phases?: boolean }>({});
  const name = typed.name?.trim() ?? '';
  const expect = refusal
    ? { error: refusal.problem?.code }
    : {
        contains: linesOf(typed.contains),
        excludes: linesOf(typed.excludes),
        phases: typed.phases ? compiled?.phases : undefined,
      };
  const test = pick({ name, request, expect: unlessEmpty(pick(expect)) }) as Test;
  const run = useDraftTests({ ...target, tests: [{ ...test, name: name || 'This test' }] });
  const text = (field: 'contains' | 'excludes', label: string): JSX.Element => (
    <TextField
      label={label}
      hint="One text on each line."
      multiline
      value={typed[field]}
      onChange={(value) => setTyped({ ...typed, [field]: value })}
    />
  );
  return (
    <Dialog
      title="Keep this input as a test"
      action="Add the test"
      ready={name !== '' && !taken.includes(name) && !run.pending && !run.error}
      onConfirm={() => onKeep(test)}
      onClose={onClose}
    >
      <TextField
        label="Name"
        hint={taken.includes(name) ? 'The prompt has a test of this name already.' : 'What must hold, in a few words.'}
        value={typed.name}
        onChange={(value) => setTyped({ ...typed, name: value })}
      />
      {refusal ? (
        <Notice tone="info">This input is refused, so the test expects the error {refusal.problem?.code}.</Notice>
      ) : (
        <div class="columns">
          {text('contains', 'Must contain')}
          {text('excludes', 'Must not contain')}
        </div>
      )}
      {compiled?.phases && (
        <Switch
          label="The same phases must apply"
          hint={listed(compiled.phases) || 'None applies.'}
          value={!!typed.phases}
          onChange={(phases) => setTyped({ ...typed, phases })}
        />
      )}
      {remark && <Notice tone="warning">{remark}</Notice>}
      <DraftTestResults run={run} />
      <p class="hint">The history keeps a saved test for good, so leave out secrets and personal data.</p>
      <pre class="listing">{readable(test)}</pre>
    </Dialog>
  );
}

export function KeepAsTest({ trial, onKept }: { trial: Trial; onKept: () => void }): JSX.Element {
  const { inputs, edit, input, outcome, newest, version, document } = trial;
  const { promptRef } = inputs;
  const [asked, setAsked] = useState<Omit<Props, 'onKeep' | 'onClose'>>();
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
      {asked && (
        <TestDialog
          {...asked}

          onKeep={keep}
          onClose={() => setAsked(undefined)}
        />
      )}
    </div>
  );
}
