import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { useAction } from '../state/use-action';
import { ErrorNotice } from './states';

interface Props {
  readonly title: string;
  /** The name of the button that goes ahead. */
  readonly action: string;
  readonly danger?: boolean;
  readonly ready?: boolean;
  /** The dialog closes when this resolves, and shows the error if it does not. */
  readonly onConfirm: () => Promise<unknown>;
  readonly onClose: () => void;
  readonly children: ComponentChildren;
}

export function Dialog({ title, action, danger, ready = true, onConfirm, onClose, children }: Props): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  const { busy, error, run } = useAction();
  useLayoutEffect(() => dialog.current?.showModal(), []);
  // Closing it natively gives the focus back to the button that opened it.
  const close = (): void => dialog.current?.close();
  const submit = (event: Event): void => {
    event.preventDefault();
    run(() => onConfirm().then(close));
  };
  return (
    <dialog ref={dialog} aria-label={title} onClose={onClose}>
      <form onSubmit={submit}>
        <h2>{title}</h2>
        <div class="dialog-body stack">{children}</div>
        <footer class="stack">
          {error && <ErrorNotice error={error} />}
          <div class="row end">
            <button type="button" onClick={close}>
              Cancel
            </button>
            <button class={danger ? 'primary danger' : 'primary'} disabled={!ready}>
              {busy ? 'Working…' : action}
            </button>
          </div>
        </footer>
      </form>
    </dialog>
  );
}
