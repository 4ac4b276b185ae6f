// The parts of a prompt, each with its editor. The playground shows them as tabs, and the prompt's form as cards.
import type { JSX } from 'preact';
import type { Schemas } from '../api/types';
import { withFields, type Draft } from '../config/drafts';
import { OtherFields, type FormProps } from '../config/form';
import { CodeEditor } from '../editor/code-editor';
import { valueOf } from '../editor/places';
import { FIELD_NAMES } from '../field-names';
import type { JsonObject } from '../json';
import { SelectField, TextField } from '../ui/fields';
import { Examples } from './examples';

export const PARTS = {
  prompt: FIELD_NAMES.prompt,
  chat: FIELD_NAMES.chat,
  tools: FIELD_NAMES.tools,
  outputSchema: FIELD_NAMES.outputSchema,
  rest: FIELD_NAMES.rest,
  options: 'Options',
  tests: FIELD_NAMES.tests,
};
export type Part = keyof typeof PARTS;

const OPTIONS = ['description', 'syntax', 'onMissing', 'cacheBreakpoint'];

const PLACEHOLDERS = {
  tools: 'A JSON array of {"name", "description", "parameters"}, with a JSON Schema for the parameters.',
  outputSchema: 'A JSON Schema for the reply.',
  tests: 'A JSON array of {"name", "request", "expect"}. The playground can add what you tried.',
  rest: 'A JSON object with any other field: phases, workflow, turn, partials, defaults, settings, providerOptions and so on.',
};

/** Undefined for a field that is always in sight. */
export function partOf(field: string, { fields }: Draft): Part | undefined {
  if (Object.hasOwn(PARTS, field)) return field as Part;
  if (!Object.hasOwn(fields, field)) return 'rest';
  return OPTIONS.includes(field) ? 'options' : undefined;
}

export function filledParts(draft: Draft): Part[] {
  const texts = Object.entries({ ...draft.texts, rest: draft.rest }).filter(([, text]) => text.trim() !== '');
  return [...Object.keys(draft.fields), ...texts.map(([field]) => field)].flatMap(
    (field) => partOf(field, draft) ?? [],
  );
}

function Options({ draft, readOnly, onChange }: FormProps): JSX.Element {
  const fields: Partial<Schemas['PromptBody']> = draft.fields;
  const set = (change: JsonObject): void => onChange(withFields(draft, change));
  return (
    <fieldset class="options stack" disabled={readOnly}>
      <TextField
        label={FIELD_NAMES.description}
        multiline={fields.description?.includes('\n')}
        value={fields.description}
        onChange={(description) => set({ description })}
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
          onChange={(syntax) => set({ syntax })}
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
          onChange={(onMissing) => set({ onMissing })}
        />
        <SelectField
          label="Cache marks"
          options={[
            [undefined, 'Default (with a model)'],
            [true, 'On'],
            [false, 'Off'],
          ]}
          value={fields.cacheBreakpoint}
          onChange={(cacheBreakpoint) => set({ cacheBreakpoint })}
        />
      </div>
    </fieldset>
  );
}

export function PartEditor({ part, ...form }: FormProps & { part: Part }): JSX.Element {
  const { draft, readOnly, findings, onChange } = form;
  if (part === 'chat') return <Examples {...form} />;
  if (part === 'options') return <Options {...form} />;
  if (part === 'rest') return <OtherFields {...form} label={PARTS.rest} placeholder={PLACEHOLDERS.rest} />;
  const shared = { label: PARTS[part], holds: valueOf(part), readOnly, findings };
  return part === 'prompt' ? (
    <CodeEditor
      {...shared}
      language="template"
      placeholder={readOnly ? undefined : 'Type a prompt.'}
      value={(draft.fields.prompt ?? '') as string}
      onChange={(prompt) => onChange(withFields(draft, { prompt: prompt || undefined }))}
    />
  ) : (
    <CodeEditor
      {...shared}
      language="json"
      placeholder={PLACEHOLDERS[part]}
      value={draft.texts[part] ?? ''}
      onChange={(text) => onChange({ ...draft, texts: { ...draft.texts, [part]: text } })}
    />
  );
}
