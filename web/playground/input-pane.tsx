import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Schemas } from '../api/types';
import { startNewPrompt } from '../config/drafts';
import { CodeEditor } from '../editor/code-editor';
import type { Mark } from '../editor/diagnostics';
import { marksInField, marksInFields } from '../editor/marks';
import { parseObject } from '../json';
import { useCanWrite } from '../state/session';
import type { Query } from '../state/use-query';
import { Findings } from '../ui/findings';
import { ErrorNotice, Sign } from '../ui/states';
import { Tabs } from '../ui/tabs';
import type { Outcome } from './compile';
import { changeInputs, JSON_INPUTS, type Inputs, type JsonInput, type Reading } from './inputs';
import { SourceBar } from './source-bar';
import { logicOf, type StoredChoice } from './stored-prompt';

const PLACEHOLDERS: Record<JsonInput, string> = {
  state: 'The values that templates and conditions read, as a JSON object.',
  messages: "The history, as a JSON array in the provider's own shape.",
  logic: 'A JSON object with any of phases, workflow, partials, defaults, syntax and onMissing.',
  other: 'A JSON object with any other field of the request, such as features, instructions, locale or revision.',
};

interface Props {
  readonly inputs: Inputs;
  readonly reading: Reading;
  readonly outcome: Query<Outcome>;
  readonly storedQuery: Query<StoredChoice>;
  readonly stored?: Schemas['Prompt'];
}

export function InputPane({ inputs, reading, outcome, storedQuery, stored }: Props): JSX.Element {
  const [tab, setTab] = useState<JsonInput>('state');
  const canWrite = useCanWrite();
  const isStored = inputs.promptRef !== undefined;
  const texts = isStored ? { ...inputs, prompt: stored?.prompt ?? '', logic: stored ? logicOf(stored) : '' } : inputs;
  const findings = (reading.request && outcome.data?.findings) ?? [];
  const settled = !outcome.pending || !reading.request;

  const marksIn = (input: JsonInput): Mark[] => {
    if (input === 'state' || input === 'messages') return marksInField(findings, input);
    return marksInFields(findings, Object.keys(parseObject(texts[input]).value ?? {}));
  };
  const faulty = (Object.keys(JSON_INPUTS) as JsonInput[]).filter(
    (input) =>
      reading.faults.some(([name]) => name === input) || marksIn(input).some(({ severity }) => severity === 'error'),
  );
  const editCopy = (): void => changeInputs({ promptRef: undefined, prompt: texts.prompt, logic: texts.logic });

  return (
    <section class="inputs" aria-label="Inputs">
      <SourceBar inputs={inputs} newest={storedQuery.data?.newest} />
      {isStored && storedQuery.error && <ErrorNotice error={storedQuery.error} retry={storedQuery.retry} />}
      <div class="panel prompt-input">
        <div class="panel-head">
          <h2>Prompt</h2>
          {stored && <span class="badge">Version {stored.meta.version}, read-only</span>}
          {stored && (
            <button type="button" onClick={editCopy}>
              Edit a copy
            </button>
          )}
          {!isStored && canWrite && (
            <button type="button" onClick={() => startNewPrompt(inputs.prompt, inputs.logic)}>
              Store this prompt…
            </button>
          )}
        </div>
        <CodeEditor
          // Undo must not bring a stored prompt's text into the typed one.
          key={isStored}
          label="Prompt"
          language="template"
          placeholder={isStored ? undefined : 'Type a prompt.'}
          value={texts.prompt}
          readOnly={isStored}
          marks={settled ? marksInField(findings, 'prompt') : undefined}
          onChange={(prompt) => changeInputs({ prompt })}
        />
      </div>
      <div class="panel json-input">
        <Tabs label="Request fields" tabs={JSON_INPUTS} selected={tab} onSelect={setTab} faulty={faulty}>
          <CodeEditor
            key={`${tab} ${isStored}`}
            label={JSON_INPUTS[tab]}
            language="json"
            placeholder={PLACEHOLDERS[tab]}
            value={texts[tab]}
            readOnly={isStored && tab === 'logic'}
            marks={settled ? marksIn(tab) : undefined}
            onChange={(text) => changeInputs({ [tab]: text })}
          />
        </Tabs>
      </div>
      {reading.request && outcome.data && (
        <div class="panel lint" aria-busy={outcome.pending}>
          {findings.length > 0 ? (
            <Findings findings={findings} />
          ) : (
            <p class="row">
              <Sign tone="ok" /> Lint found nothing.
            </p>
          )}
        </div>
      )}
    </section>
  );
}
