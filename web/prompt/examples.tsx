import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import type { Schemas } from '../api/types';
import { withFields } from '../config/drafts';
import type { FormProps } from '../config/form';
import { CodeEditor } from '../editor/code-editor';
import { seek, valueOf } from '../editor/places';
import { SelectField, type Options } from '../ui/fields';

type Entry = NonNullable<Schemas['PromptBody']['chat']>[number];

const ROLES: Options<Schemas['ChatRole']> = [
  ['user', 'User'],
  ['assistant', 'Assistant'],
  ['system', 'System'],
];
const EXCHANGE: Entry[] = [
  { role: 'user', content: '' },
  { role: 'assistant', content: '' },
];

/** The messages of `chat`. */
export function Examples({ draft, readOnly, findings, onChange }: FormProps): JSX.Element {
  const chat = (draft.fields.chat ?? []) as Entry[];
  const mark = chat.findIndex((entry) => 'history' in entry);
  const end = mark === -1 ? chat.length : mark;
  const set = (entries: Entry[]): void =>
    onChange(withFields(draft, { chat: entries.length > 0 ? entries : undefined }));
  // An editor's undo must not bring back the text of the entry that had its place.
  const arrangement = useRef(0);
  const adder = useRef<HTMLButtonElement>(null);
  const rearrange = (entries: Entry[], focused: number): void => {
    arrangement.current++;
    set(entries);
    if (entries[focused] && 'content' in entries[focused]) seek({ field: ['chat', focused] });
    else adder.current?.focus();
  };

  const row = (entry: Entry, at: number): JSX.Element => (
    <li key={at} class="example">
      {'history' in entry ? (
        <p class="history-mark muted">The caller's messages go here.</p>
      ) : (
        <>
          <fieldset disabled={readOnly}>
            <SelectField
              label={`Role of message ${at + 1}`}
              hideLabel
              options={ROLES}
              value={entry.role}
              onChange={(role) => set(chat.with(at, { ...entry, role }))}
            />
          </fieldset>
          <CodeEditor
            key={arrangement.current}
            label={`Message ${at + 1}`}
            language="template"
            value={entry.content}
            readOnly={readOnly}
            holds={valueOf('chat', at)}
            findings={findings}
            onChange={(content) => set(chat.with(at, { ...entry, content }))}
          />
        </>
      )}
      {!readOnly && (
        <span class="row">
          <button
            type="button"
            aria-label={`Move message ${at + 1} up`}
            disabled={at === 0}
            onClick={() => rearrange(chat.toSpliced(at - 1, 2, entry, chat[at - 1] as Entry), at - 1)}
          >
            ↑
          </button>
          <button
            type="button"
            aria-label={`Remove message ${at + 1}`}
            onClick={() => rearrange(chat.toSpliced(at, 1), at)}
          >
            ×
          </button>
        </span>
      )}
    </li>
  );
  return (
    <div class="examples stack tight">
      {chat.length > 0 ? <ol class="stack tight">{chat.map(row)}</ol> : <p class="muted">There are no examples.</p>}
      {!readOnly && (
        <p class="row">
          <button type="button" ref={adder} onClick={() => rearrange(chat.toSpliced(end, 0, ...EXCHANGE), end)}>
            Add an example
          </button>
          <button
            type="button"
            onClick={() => set([...chat, ...(mark === -1 ? [{ history: true } as const] : []), EXCHANGE[0] as Entry])}
          >
            Add a message after the history
          </button>
        </p>
      )}
    </div>
  );
}
