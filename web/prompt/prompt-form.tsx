import type { JSX } from 'preact';
import { readDraft, withFields } from '../config/drafts';
import type { FormProps } from '../config/form';
import { useQuery } from '../state/use-query';
import { Card } from '../ui/card';
import { Findings } from '../ui/findings';
import { ErrorNotice } from '../ui/states';
import { CallFields } from './call-fields';
import { DraftTests } from './draft-tests';
import { asRequest } from './fields';
import { lint } from './lint';
import { PartEditor, partOf, PARTS, type Part } from './parts';

const HINTS: Partial<Record<Part, string>> = {
  chat: 'Messages that follow the prompt. Each is a template.',
  tools: 'The functions that the model may call. They need a model.',
  outputSchema: 'Asks for a reply in JSON. It needs a model.',
  rest: 'Phases, the workflow and all other fields, as JSON.',
  tests: 'Requests that callers send. A write that would fail one at a label is stopped.',
};

export function PromptForm(props: FormProps): JSX.Element {
  const { draft, onChange } = props;
  const { body } = readDraft('prompt', draft);
  const request = body && asRequest(body);
  const linted = useQuery(request && JSON.stringify(request), (signal) => lint(request!, signal), { typed: true });
  const findings = (request && linted.data) ?? [];
  const findingsIn = (part: Part | undefined): JSX.Element | false => {
    // Those in a tag or a stored partial go with the prompt's own.
    const own = findings.filter(({ tag, field }) => (tag || !field ? 'prompt' : partOf(`${field[0]}`, draft)) === part);
    return own.length > 0 && <Findings findings={own} />;
  };
  const card = (part: Part): JSX.Element => (
    <Card title={PARTS[part]} hint={HINTS[part]}>
      <PartEditor {...props} part={part} findings={linted.pending && request ? undefined : findings} />
      {findingsIn(part)}
      {part === 'tests' && <DraftTests body={body} />}
    </Card>
  );
  return (
    <>
      {card('prompt')}
      {linted.error && <ErrorNotice title="This was not checked" error={linted.error} retry={linted.retry} />}
      <Card
        title="The call"
        hint="The budget is for the text written here. With a model, the input limit is for the whole call."
      >
        <CallFields value={draft.fields} onChange={(fields) => onChange(withFields(draft, fields))} />
        {findingsIn(undefined)}
      </Card>
      {(['chat', 'tools', 'outputSchema', 'rest', 'options', 'tests'] as const).map(card)}
    </>
  );
}
