import type { ComponentChildren, JSX } from 'preact';
import { CodeEditor } from '../editor/code-editor';
import type { Mark } from '../editor/diagnostics';
import type { JsonObject } from '../json';
import type { Draft } from './drafts';

export interface FormProps {
  readonly draft: Draft;
  readonly readOnly: boolean;
  /** Changes the fields that are given, and no others. Undefined removes one. */
  readonly setFields: (fields: JsonObject) => void;
  readonly setRest: (text: string) => void;
}

export function Card(props: { title: string; hint?: string; children: ComponentChildren }): JSX.Element {
  return (
    <section class="card stack" aria-label={props.title}>
      <div>
        <h2>{props.title}</h2>
        {props.hint && <p class="hint">{props.hint}</p>}
      </div>
      {props.children}
    </section>
  );
}

export function OtherFields(props: FormProps & { hint: string; marks?: readonly Mark[] }): JSX.Element {
  return (
    <Card title="Other fields" hint={props.hint}>
      <CodeEditor
        label="Other fields"
        language="json"
        placeholder="{}"
        value={props.draft.rest}
        readOnly={props.readOnly}
        marks={props.marks}
        onChange={props.setRest}
      />
    </Card>
  );
}
