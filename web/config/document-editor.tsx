import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { ApiError, problemOf } from '../api/client';
import { bodyOf, ID_FIELDS, idOf, saveDocument, type Address, type Stored } from '../api/documents';
import type { JsonObject } from '../json';
import { go, hrefOf } from '../state/route';
import { useCanWrite } from '../state/session';
import { TextField } from '../ui/fields';
import { announce } from '../ui/toast';
import { Conflict } from './conflict';
import { draftKey, draftOf, drafts, keepDraft, readDraft, type Draft } from './drafts';
import { AppForm, SiteForm } from './layer-forms';
import { merge } from './merge';
import { PromptForm } from './prompt-form';
import { Review } from './review';
import { TagForm } from './tag-form';

const FORMS = { site: SiteForm, app: AppForm, tag: TagForm, prompt: PromptForm };
const ID_LABELS = { scope: 'Scope', tag: 'Tag', chatAppId: 'App id', name: 'Name' };

interface Props {
  /** The id is empty for a new document. */
  readonly address: Address;
  readonly stored?: Stored;
  readonly onSaved?: (saved: Stored) => void;
}

export function DocumentEditor({ address, stored, onSaved }: Props): JSX.Element {
  const { kind } = address;
  const isNew = address.id === '';
  const edited = drafts.use().get(draftKey(address));
  const draft = edited ?? draftOf(kind, stored);
  const { base } = draft;
  const { body, fault } = readDraft(kind, draft);
  const [reviewing, setReviewing] = useState(false);
  const readOnly = !useCanWrite();
  const Form = FORMS[kind];
  // Versions only count up, so a lower one is a read that has not caught up.
  const conflicts = base && (!stored || stored.meta.version > base.meta.version);
  const lacksId = ID_FIELDS[kind].some((field) => !draft.fields[field]);

  const change = (part: Partial<Draft>): void => keepDraft(address, { ...draft, ...part });
  const setFields = (fields: JsonObject): void => change({ fields: { ...draft.fields, ...fields } });
  const discard = (): void => keepDraft(address, undefined);
  const rebase = (mine: JsonObject): void => {
    const merged = stored ? (merge(base && bodyOf(base), mine, bodyOf(stored)) as JsonObject) : mine;
    keepDraft(address, draftOf(kind, stored, merged));
  };

  const save = async (document: JsonObject): Promise<void> => {
    const id = idOf(kind, document);
    try {
      const saved = await saveDocument({ kind, id }, document, base);
      onSaved?.(saved);
      discard();
      announce(`Saved as version ${saved.meta.version}.`);
      if (isNew) go(hrefOf(kind, id));
    } catch (error) {
      if (problemOf(error)?.code !== 'version_conflict') throw error;
      if (!base) throw new ApiError(`The ${kind} "${id}" exists already, so nothing was saved. Choose another id.`);
      // The page reads the document again after any write, and then shows the conflict.
    }
  };

  return (
    <div class="stack roomy">
      {conflicts && <Conflict base={base} theirs={stored} onKeep={body && (() => rebase(body))} onDiscard={discard} />}
      {isNew && (
        <section class="card columns">
          {ID_FIELDS[kind].map((field) => (
            <TextField
              key={field}
              label={ID_LABELS[field]}
              hint={`Letters, digits, ${kind === 'tag' ? '' : '".", '}"_" and "-". It cannot change later.`}
              value={draft.fields[field] as string | undefined}
              onChange={(value) => setFields({ [field]: value })}
            />
          ))}
        </section>
      )}
      <fieldset class="stack roomy" disabled={readOnly}>
        <Form draft={draft} readOnly={readOnly} setFields={setFields} setRest={(rest) => change({ rest })} />
      </fieldset>
      {!readOnly && (
        <footer class="save-bar row">
          <span class={fault ? 'fault' : 'muted'} role="status">
            {fault ?? (edited ? 'Unsaved changes' : 'No changes')}
          </span>
          <button type="button" disabled={!edited} onClick={discard}>
            Discard
          </button>
          <button
            type="button"
            class="primary"
            disabled={!edited || !body || lacksId || conflicts}
            onClick={() => setReviewing(true)}
          >
            Review and save…
          </button>
        </footer>
      )}
      {reviewing && body && (
        <Review
          title="Review the change"
          action="Save"
          kind={kind}
          before={base && bodyOf(base)}
          after={body}
          onConfirm={() => save(body)}
          onClose={() => setReviewing(false)}
        />
      )}
    </div>
  );
}
