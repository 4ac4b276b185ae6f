import type { JSX } from 'preact';
import type { Finding } from '../api/types';
import { CodeEditor } from '../editor/code-editor';
import { fieldsOf } from '../editor/places';
import { parseObject } from '../json';
import type { Draft } from './drafts';

export interface FormProps {
  readonly draft: Draft;
  readonly readOnly: boolean;
  readonly onChange: (draft: Draft) => void;
  /** Undefined while newer ones are on their way. */
  readonly findings?: readonly Finding[];
}

export function OtherFields(props: FormProps & { label?: string; placeholder?: string }): JSX.Element {
  const { draft, readOnly, findings, onChange, label = 'Other fields', placeholder = '{}' } = props;
  return (
    <CodeEditor
      label={label}
      language="json"
      placeholder={placeholder}
      value={draft.rest}
      readOnly={readOnly}
      holds={fieldsOf(parseObject(draft.rest).value)}
      findings={findings}
      onChange={(rest) => onChange({ ...draft, rest })}
    />
  );
}
