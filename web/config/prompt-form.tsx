import type { JSX } from 'preact';
import type { Schemas } from '../api/types';
import { CodeEditor } from '../editor/code-editor';
import { marksInField, marksInFields } from '../editor/marks';
import { parseObject, pick } from '../json';
import { lint } from '../playground/compile';
import { TYPING_PAUSE_MS, useQuery } from '../state/use-query';
import { NumberField, SelectField, TextField } from '../ui/fields';
import { Findings } from '../ui/findings';
import { readDraft } from './drafts';
import { Card, OtherFields, type FormProps } from './form';

export function PromptForm(props: FormProps): JSX.Element {
  const { draft, readOnly, setFields } = props;
  const fields: Partial<Schemas['PromptBody']> = draft.fields;
  const { body } = readDraft('prompt', draft);
  const request = body && {
    // A stored prompt is a template even without values.
    state: {},
    ...pick(body, (key) => !['name', 'description', 'tests'].includes(key)),
  };
  const linted = useQuery(request && JSON.stringify(request), (signal) => lint(request!, signal), TYPING_PAUSE_MS);
  const findings = (request && linted.data) ?? [];
  const settled = !linted.pending || !request;
  return (
    <>
      <Card title="Prompt">
        <CodeEditor
          label="Prompt"
          language="template"
          placeholder="Type a prompt."
          value={fields.prompt ?? ''}
          readOnly={readOnly}
          marks={settled ? marksInField(findings, 'prompt') : undefined}
          onChange={(prompt) => setFields({ prompt })}
        />
        {findings.length > 0 && <Findings findings={findings} />}
        <TextField
          label="Description"
          multiline={fields.description?.includes('\n')}
          value={fields.description}
          onChange={(description) => setFields({ description })}
        />
        <div class="columns">
          <SelectField
            label="Syntax"
            options={[
              [undefined, 'Default (template)'],
              ['template', 'Template'],
              ['python', 'Python format string'],
              ['text', 'Plain text'],
            ]}
            value={fields.syntax}
            onChange={(syntax) => setFields({ syntax })}
          />
          <SelectField
            label="A missing value"
            options={[
              [undefined, 'Default (is an error)'],
              ['error', 'Is an error'],
              ['keep', 'Stays as written'],
              ['empty', 'Is empty'],
            ]}
            value={fields.onMissing}
            onChange={(onMissing) => setFields({ onMissing })}
          />
          <NumberField
            label="Token budget"
            placeholder="No limit"
            value={fields.maxTokens}
            onChange={(maxTokens) => setFields({ maxTokens })}
          />
        </div>
      </Card>
      <OtherFields
        {...props}
        hint="As JSON: phases, workflow, partials, defaults, singleBraces, templateKeys and guidanceTools."
        marks={settled ? marksInFields(findings, Object.keys(parseObject(draft.rest).value ?? {})) : undefined}
      />
    </>
  );
}
