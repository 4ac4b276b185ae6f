import type { JSX } from 'preact';
import { DEFAULT_FORMAT, FORMATS } from '../../src/compiler/formats/formats';
import type { Format, Schemas } from '../api/types';
import { FIELD_NAMES } from '../field-names';
import type { JsonObject } from '../json';
import { NumberField, SelectField, TextField, type Options } from '../ui/fields';

type Call = Pick<Schemas['PromptBody'], 'model' | 'format' | 'maxTokens' | 'maxInputTokens'>;

const PROVIDERS: Options<Format> = Object.entries(FORMATS).map(([name, { title }]) => [name as Format, title]);

interface Props {
  readonly value: Call;
  /** What applies where a field is empty. */
  readonly stored?: Call;
  readonly onChange: (fields: JsonObject) => void;
}

export function CallFields({ value, stored = {}, onChange }: Props): JSX.Element {
  const unset = `${stored.format ? 'As stored' : 'Default'} (${FORMATS[stored.format ?? DEFAULT_FORMAT].title})`;
  return (
    <div class="call-fields">
      <TextField
        field="model"
        label={FIELD_NAMES.model}
        placeholder={stored.model ?? 'None: the text alone'}
        value={value.model}
        onChange={(model) => onChange({ model: model?.trim() || undefined })}
      />
      <SelectField<Format | undefined>
        field="format"
        label={FIELD_NAMES.format}
        options={[[undefined, unset], ...PROVIDERS]}
        value={value.format}
        onChange={(format) => onChange({ format })}
      />
      <NumberField
        field="maxTokens"
        label={FIELD_NAMES.maxTokens}
        placeholder={`${stored.maxTokens ?? 'No limit'}`}
        value={value.maxTokens}
        onChange={(maxTokens) => onChange({ maxTokens })}
      />
      <NumberField
        field="maxInputTokens"
        label={FIELD_NAMES.maxInputTokens}
        word="auto"
        placeholder={`${stored.maxInputTokens ?? 'None, or auto'}`}
        value={value.maxInputTokens}
        onChange={(maxInputTokens) => onChange({ maxInputTokens })}
      />
    </div>
  );
}
