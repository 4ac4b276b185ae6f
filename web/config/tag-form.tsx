import type { JSX } from 'preact';
import type { Schemas } from '../api/types';
import { CodeEditor } from '../editor/code-editor';
import { valueOf } from '../editor/places';
import type { JsonObject } from '../json';
import { Card } from '../ui/card';
import { NumberField, Switch, TextField } from '../ui/fields';
import { withFields } from './drafts';
import { OtherFields, type FormProps } from './form';

export function TagForm(props: FormProps): JSX.Element {
  const { draft, readOnly, onChange } = props;
  const setFields = (fields: JsonObject): void => onChange(withFields(draft, fields));
  const tag: Schemas['TagBody'] = draft.fields;
  // A switch that is put back to its default leaves the field out, unless the stored version spells it out.
  const setSwitch = (field: string, value: unknown, fallback: unknown): void =>
    setFields({ [field]: value === fallback && draft.base?.[field] !== value ? undefined : value });
  return (
    <>
      <Card title="What the model reads">
        <TextField
          label="Title"
          placeholder={tag.tag}
          value={tag.tagTitle}
          onChange={(tagTitle) => setFields({ tagTitle })}
        />
        <div class="field">
          <span>Instructions</span>
          <CodeEditor
            label="Instructions"
            language="text"
            placeholder="Markdown that teaches the model the tag."
            value={tag.llmInstructionsMd ?? ''}
            readOnly={readOnly}
            holds={valueOf('llmInstructionsMd')}
            onChange={(text) => setFields({ llmInstructionsMd: text || undefined })}
          />
        </div>
        <TextField
          label="Short example"
          hint="Shown in the built-in example reply."
          multiline
          placeholder={tag.tag && `<${tag.tag}></${tag.tag}>`}
          value={tag.shortTagEx}
          onChange={(shortTagEx) => setFields({ shortTagEx })}
        />
      </Card>
      <Card title="Where it applies">
        <Switch
          label="Global"
          hint="On for every app that does not disable it."
          value={tag.usageMode === 'global'}
          onChange={(on) => setSwitch('usageMode', on ? 'global' : 'chat-app', 'chat-app')}
        />
        <Switch
          label="The model may write it"
          hint="Off for a tag that only tools write."
          value={tag.canBeGeneratedByLlm ?? true}
          onChange={(on) => setSwitch('canBeGeneratedByLlm', on, true)}
        />
        <Switch
          label="Disabled"
          hint="Keeps it out of every prompt."
          value={tag.disabled ?? false}
          onChange={(on) => setSwitch('disabled', on, false)}
        />
        <div class="columns">
          <NumberField
            label="Priority"
            hint="A token budget drops the lowest first."
            placeholder="Never dropped"
            value={tag.priority}
            onChange={(priority) => setFields({ priority })}
          />
          <TextField
            label="Description"
            hint="A note for people."
            multiline={tag.description?.includes('\n')}
            value={tag.description}
            onChange={(description) => setFields({ description })}
          />
        </div>
      </Card>
      <Card
        title="Other fields"
        hint="As JSON. Replies are verified against contentSchema. Pika's status and chatAppId can overrule the switches above."
      >
        <OtherFields {...props} findings={[]} />
      </Card>
    </>
  );
}
