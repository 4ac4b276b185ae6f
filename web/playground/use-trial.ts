import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { DEFAULT_FORMAT, FORMATS } from '../../src/compiler/formats/formats';
import { bodyOf, type Stored } from '../api/documents';
import type { Finding, Schemas } from '../api/types';
import { draftOf, type Draft } from '../config/drafts';
import { useEdit, type Edit } from '../config/use-edit';
import { same } from '../json';
import { storableIn } from '../prompt/fields';
import { useDocument } from '../state/use-document';
import { useQuery, type Query } from '../state/use-query';
import { useVersions } from '../state/use-versions';
import { compile, findingsOf, type Outcome } from './compile';
import { changeInputs, readInputs, tryStored, type Inputs, type Reading } from './inputs';
import { convertMessages } from './messages';

/** The inputs, with the prompt that they name and what the server makes of them. */
export interface Trial extends Reading {
  readonly inputs: Inputs;
  /** Of the stored prompt that is picked. */
  readonly newest: Query<Stored | null>;
  readonly edit: Edit;
  /** The stored version that is tried. It is always the one that the result is of. */
  readonly version?: Stored;
  /** The prompt to show, once it is known. */
  readonly draft?: Draft;
  /** The stored fields and the request's together. */
  readonly prompt: Schemas['PromptBody'];
  readonly outcome: Query<Outcome>;
  readonly findings: readonly Finding[];
}

function versionOf({ label, version }: Schemas['PromptRef'], newest?: Stored | null): number | undefined {
  return label === undefined ? (version ?? newest?.meta.version) : newest?.meta.labels[label];
}

/** Only when the provider changes, and never under the cursor. */
function useMessagesFor(format: string | undefined, messages: string): void {
  const last = useRef(format);
  useLayoutEffect(() => {
    if (!format || format === last.current || !Object.hasOwn(FORMATS, format)) return;
    last.current = format;
    changeInputs({ messages: convertMessages(messages, format as keyof typeof FORMATS) });
  }, [format]);
}

export function useTrial(inputs: Inputs): Trial {
  const { promptRef, editing } = inputs;
  const address = { kind: 'prompt', id: promptRef?.name ?? '' } as const;
  const newest = useDocument(promptRef && address);
  const edit = useEdit(address, newest.data ?? null, () => tryStored(address.id));
  const isKnown = !promptRef || newest.data !== undefined;

  const editable = promptRef ? (editing ? edit.draft : undefined) : inputs.own;
  const reading = editable && !isKnown ? { faults: [] } : readInputs(inputs, editable);
  const { request } = reading;
  const outcome = useQuery(request && JSON.stringify(request), (signal) => compile(request!, signal), { typed: true });

  const answered = request && same(outcome.data?.request.promptRef, promptRef) ? outcome.data?.compiled : undefined;
  const wanted = promptRef && !editing ? (answered?.promptVersion ?? versionOf(promptRef, newest.data)) : undefined;
  const [version] = useVersions(wanted ? address : undefined, wanted ?? 0).data ?? [];
  const shown = useMemo(() => version && draftOf('prompt', version), [version]);

  const prompt: Schemas['PromptBody'] = { ...(version && bodyOf(version)), ...storableIn(request ?? {}) };
  useMessagesFor(request && (editable ?? version) && (prompt.format ?? DEFAULT_FORMAT), inputs.messages);
  const findings = request && outcome.data ? findingsOf(outcome.data, prompt) : [];
  const draft = isKnown ? (editable ?? shown) : shown;
  return { ...reading, inputs, newest, edit, version, draft, prompt, outcome, findings };
}
