import type { ComponentChildren, JSX } from 'preact';
import { answerOf, api } from '../api/client';
import type { Stored } from '../api/documents';
import { readDraft, withFields } from '../config/drafts';
import type { FormProps } from '../config/form';
import { useQuery } from '../state/use-query';
import { Card } from '../ui/card';
import { Findings } from '../ui/findings';
import { ErrorNotice, Waiting } from '../ui/states';
import { TestResults } from '../write/test-results';
import { CallFields } from './call-fields';
import { asRequest } from './fields';
import { lint } from './lint';
import { PartEditor, PARTS, type Part } from './parts';

const HINTS: Partial<Record<Part, string>> = {
  chat: 'Messages that follow the prompt. Each is a template.',
  tools: 'The functions that the model may call. They need a model.',
  outputSchema: 'Asks for a reply in JSON. It needs a model.',
  rest: 'These and all other fields, as JSON.',
  tests: 'Requests that callers send. A write that would fail one at a label is stopped.',
};

function StoredTests({ stored }: { stored: Stored }): JSX.Element {
  const promptRef = { name: stored.name as string, version: stored.meta.version };
  const run = useQuery(JSON.stringify(promptRef), (signal) =>
    answerOf(api.POST('/v1/test', { body: { promptRef }, signal })),
  );
  return run.data ? <TestResults tests={run.data.tests} /> : <Waiting query={run} />;
}

export function PromptForm(props: FormProps): JSX.Element {
  const { draft, onChange } = props;
  const { body } = readDraft('prompt', draft);
  const request = body && asRequest(body);
  const linted = useQuery(request && JSON.stringify(request), (signal) => lint(request!, signal), { typed: true });
  const findings = (request && linted.data) ?? [];
  const card = (part: Part, below?: ComponentChildren): JSX.Element => (
    <Card title={PARTS[part]} hint={HINTS[part]}>
      <PartEditor {...props} part={part} findings={linted.pending && request ? undefined : findings} />
      {below}
    </Card>
  );
  return (
    <>
      {card(
        'prompt',
        <>
          {linted.error && <ErrorNotice title="This was not checked" error={linted.error} retry={linted.retry} />}
          {findings.length > 0 && <Findings findings={findings} />}
        </>,
      )}
      <Card
        title="The call"
        hint="The budget is for the text written here. With a model, the input limit is for the whole call."
      >
        <CallFields value={draft.fields} onChange={(fields) => onChange(withFields(draft, fields))} />
      </Card>
      {(['chat', 'tools', 'outputSchema', 'rest', 'options'] as const).map((part) => card(part))}
      {card('tests', !!draft.base?.tests && <StoredTests stored={draft.base} />)}
    </>
  );
}
