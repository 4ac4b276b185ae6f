import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Schemas } from '../api/types';
import { listed } from '../format';
import { pick, unlessEmpty, type JsonObject } from '../json';
import { DraftTestResults, useDraftTests } from '../prompt/draft-tests';
import { Dialog } from '../ui/dialog';
import { readable } from '../ui/diff';
import { Switch, TextField } from '../ui/fields';
import { Notice } from '../ui/states';
import type { Outcome } from './compile';

export type Test = Schemas['PromptTest'];

function linesOf(text = ''): string[] | undefined {
  return unlessEmpty(text.split('\n').filter((line) => line.trim() !== ''));
}

export interface Tried {
  readonly request: Test['request'];
  readonly outcome: Outcome;
  /** The prompt that gets the test, and why that is not the one that was tried, if so. */
  readonly target: JsonObject;
  readonly remark?: string;
}

interface Props extends Tried {
  readonly onKeep: (test: Test) => void;
  readonly onClose: () => void;
}

export function TestDialog({
  request,
  outcome: { compiled, refusal },
  target,
  remark,
  onKeep,
  onClose,
}: Props): JSX.Element {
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
