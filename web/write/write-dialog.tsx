import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';
import { omit } from '../json';
import { keptStore } from '../state/kept';
import { go } from '../state/route';
import { currentKey, useIsAdmin } from '../state/session';
import { Dialog } from '../ui/dialog';
import { Switch, TextField } from '../ui/fields';
import { ErrorNotice, Loading, Notice } from '../ui/states';
import { announce } from '../ui/toast';
import { stopsWrite, TestResults } from './test-results';
import { useWrite, type Plan, type Write } from './use-write';

const NOTE_LENGTH = 1000;

/** By subject. A note outlives a Cancel, as for a fix to the document, and goes with its write. */
const notes = keptStore<Record<string, string | undefined>>('notes', {});

export interface Done {
  readonly message: string;
  /** Where to go, unless the user has gone elsewhere meanwhile. */
  readonly href?: string;
}

export interface DialogProps {
  readonly title: string;
  /** Undefined for a key that may only read the plan. */
  readonly action: string | undefined;
  readonly danger?: boolean;
  /** Controls that the plan depends on, and what they hold. There is no question while there is nothing to plan yet. */
  readonly form?: { readonly controls: ComponentChildren; readonly question?: string };
  readonly onClose: () => void;
}

interface Props<Shown extends Plan<Result>, Result> extends DialogProps, Write<Shown, Result> {
  /** What the note is about. */
  readonly subject: string;
  /** `wrote` is false if the store was like that before. */
  readonly onDone: (result: Result, wrote: boolean) => Done;
  readonly children: (plan: Shown) => ComponentChildren;
}

/** Every write goes through here: it shows the plan, takes a note, and writes what was shown or nothing. */
export function WriteDialog<Shown extends Plan<Result>, Result>(props: Props<Shown, Result>): JSX.Element {
  const { title, action, danger, form, subject, onDone, onClose, children } = props;
  const question = form ? form.question : '';
  const writing = useWrite(question, props);
  const plan = writing.data;
  const note = notes.use()[subject];
  const isAdmin = useIsAdmin();
  // Overruling holds for one plan, and so for the tests that were shown.
  const [forced, setForced] = useState<Shown>();
  const tests = plan?.tests ?? [];
  const isStopped = tests.some(stopsWrite);
  const force = isStopped && forced === plan;

  const finish = async (): Promise<void> => {
    const [from, key] = [location.hash, currentKey()];
    const wrote = plan?.done === undefined;
    const result = plan?.done ?? (await writing.confirm({ note, ...(force && { force }) }));
    if (currentKey() !== key) return;
    notes.set(omit(notes.get(), [subject]) as Record<string, string>);
    const { message, href } = onDone(result, wrote);
    announce(wrote ? message : 'Nothing changed.');
    if (href && location.hash === from) go(href);
  };

  const isOpen = action && plan && plan.done === undefined && !plan.blocked;
  const footer = isOpen && (
    <>
      {isStopped && isAdmin && (
        <Switch
          label="Go ahead although tests fail"
          hint="The audit log will say so."
          value={force}
          onChange={(on) => setForced(on ? plan : undefined)}
        />
      )}
      <TextField
        label="Note"
        placeholder="Why? It shows in the history and the audit log."
        maxLength={NOTE_LENGTH}
        value={note}
        onChange={(text) => notes.set({ ...notes.get(), [subject]: text })}
      />
    </>
  );
  return (
    <Dialog
      title={title}
      action={action && plan?.done !== undefined ? 'Done' : action}
      danger={danger && plan?.done === undefined}
      ready={!!plan && !plan.blocked && (!isStopped || force)}
      footer={footer}
      onConfirm={finish}
      onClose={onClose}
    >
      {form?.controls}
      {writing.error && <ErrorNotice title="The dry run failed" error={writing.error} retry={writing.retry} />}
      {writing.pending && question !== undefined && <Loading />}
      {plan?.done !== undefined && <Notice tone="info">Nothing would change: the store is like this already.</Notice>}
      {isStopped && <TestResults tests={tests} />}
      {plan && plan.done === undefined && children(plan)}
      {tests.length > 0 && !isStopped && <TestResults tests={tests} />}
    </Dialog>
  );
}
