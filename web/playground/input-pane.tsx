import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { readDraft, withFields, type Draft } from '../config/drafts';
import { CodeEditor } from '../editor/code-editor';
import { fieldsOf, seek, valueOf, type Place } from '../editor/places';
import { parseObject, pick } from '../json';
import { CallFields } from '../prompt/call-fields';
import { DraftTests } from '../prompt/draft-tests';
import { filledParts, PartEditor, partOf, PARTS, type Part } from '../prompt/parts';
import { useCanWrite } from '../state/session';
import { Findings } from '../ui/findings';
import { Empty, Sign, Waiting } from '../ui/states';
import { Tabs } from '../ui/tabs';
import { typeOwn } from './example-parts';
import { changeInputs, JSON_INPUTS, typeInputs, type JsonInput } from './inputs';
import { PromptActions } from './prompt-actions';
import { SourceBar } from './source-bar';
import { KeepAsTest } from './keep-as-test';
import type { Trial } from './use-trial';

const PLACEHOLDERS: Record<JsonInput, string> = {
  state: 'The values that templates and conditions read, as a JSON object.',
  messages: "The history, as a JSON array in the provider's own shape.",
  other: 'A JSON object with any other field of the request, such as features, instructions, locale or revision.',
};

function isInput(name: string | undefined): name is JsonInput {
  return Object.hasOwn(JSON_INPUTS, name ?? '');
}

export function InputPane({ trial }: { trial: Trial }): JSX.Element {
  const { inputs, draft, edit, newest, request, outcome, findings, faults } = trial;
  const { promptRef, editing, overrides = {} } = inputs;
  const [part, setPart] = useState<Part>('prompt');
  const [input, setInput] = useState<JsonInput>('state');
  const canWrite = useCanWrite();
  const readOnly = !!promptRef && !editing;
  const change = (next: Draft): void => (promptRef ? edit.change(next) : typeOwn(next));
  const marked = outcome.pending && request ? undefined : findings;

  const other = parseObject(inputs.other).value ?? {};
  const tabOf = (field: string): Part | JsonInput | undefined => {
    if (Object.hasOwn(other, field)) return 'other';
    return isInput(field) ? field : draft && partOf(field, draft);
  };
  const errors = findings.flatMap(({ severity, tag, field }) => (severity === 'error' && !tag && field?.[0]) || []);
  const faulty = [...faults.map(({ field }) => field), ...errors].flatMap((field) => tabOf(`${field}`) ?? []);
  const reveal = ({ field = [] }: Place): void => {
    const tab = tabOf(`${field[0]}`);
    if (isInput(tab)) setInput(tab);
    else if (tab) setPart(tab);
  };

  const focusPrompt = (): void => {
    setPart('prompt');
    seek({ field: ['prompt'] });
  };

  const editor = (): JSX.Element => {
    // Undo must not bring one prompt's text into another.
    const key = `${part} ${promptRef?.name} ${editing}`;
    if (draft)
      return <PartEditor key={key} part={part} draft={draft} readOnly={readOnly} findings={marked} onChange={change} />;
    if (newest.data === undefined || !outcome.data?.refusal) return <Waiting query={newest} />;
    return <Empty title="This version cannot be found">Pick another.</Empty>;
  };

  return (
    <section class="inputs" aria-label="Inputs">
      <SourceBar trial={trial} />
      {readOnly ? (
        <CallFields
          value={overrides}
          stored={draft?.fields}
          onChange={(fields) => changeInputs({ overrides: pick({ ...overrides, ...fields }) })}
        />
      ) : (
        <CallFields value={draft?.fields ?? {}} onChange={(fields) => draft && change(withFields(draft, fields))} />
      )}
      {editing && newest.data !== undefined && edit.view}
      <div class="panel prompt-input">
        <PromptActions trial={trial} onEdit={focusPrompt} />
        <Tabs
          label="Parts of the prompt"
          tabs={PARTS}
          selected={part}
          onSelect={setPart}
          faulty={faulty}
          filled={draft && filledParts(draft).filter((each) => each !== 'prompt')}
        >
          {editor()}
          {part === 'tests' && draft && (
            <div class="draft-tests">
              <DraftTests body={trial.document ?? readDraft('prompt', draft).body} />
            </div>
          )}
        </Tabs>
      </div>
      <div class="panel json-input">
        {canWrite && <KeepAsTest trial={trial} onKept={() => setPart('tests')} />}
        <Tabs
          label="Request fields"
          tabs={JSON_INPUTS}
          selected={input}
          onSelect={setInput}
          faulty={faulty}
          filled={Object.keys(JSON_INPUTS).filter((name) => inputs[name as JsonInput].trim())}
        >
          <CodeEditor
            key={input}
            label={JSON_INPUTS[input]}
            language="json"
            placeholder={PLACEHOLDERS[input]}
            value={inputs[input]}
            holds={input === 'other' ? fieldsOf(other) : valueOf(input)}
            findings={marked}
            onChange={(text) => typeInputs({ [input]: text })}
          />
        </Tabs>
      </div>
      {request && outcome.data && (
        <div class="panel lint" aria-busy={outcome.pending}>
          {findings.length > 0 ? (
            <Findings findings={findings} reveal={reveal} />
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
