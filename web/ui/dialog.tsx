import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { useAction } from '../state/use-action';
import { focusScreen, isFocusLost } from './focus';
import { ErrorNotice } from './states';
import { alarm } from './toast';

interface Props {
  readonly title: string;
  /** The name of the button that goes ahead. Without one, the dialog only shows something. */
  readonly action?: string;
  readonly danger?: boolean;
  readonly ready?: boolean;
  /** The dialog closes when this resolves, and shows the error if it does not. */
  readonly onConfirm: () => unknown;
  readonly onClose: () => void;
  /** Controls that stay in sight, above the buttons. */
  readonly footer?: ComponentChildren;
  readonly children: ComponentChildren;
}

export function Dialog(props: Props): JSX.Element {
  const { title, action, danger, ready = true, onConfirm, onClose, footer, children } = props;
  const dialog = useRef<HTMLDialogElement>(null);
  const failure = useRef<HTMLDivElement>(null);
  const wentAhead = useRef(false);
  const { busy, error, run } = useAction();

  useLayoutEffect(() => {
    const element = dialog.current as HTMLDialogElement;
    element.showModal();
    element.querySelector<HTMLElement>('.dialog-body .field input')?.focus();
    // After Back, it would stand over a screen that it is not about.
    addEventListener('hashchange', onClose);
    return () => {
      removeEventListener('hashchange', onClose);
      // This gives the focus back to the button that opened it. After a write, that button may be about to go.
      element.close();
      if (wentAhead.current || isFocusLost()) focusScreen();
    };
  }, []);
  // A second Enter must not confirm what has only just appeared.
  useLayoutEffect(() => failure.current?.focus(), [error]);

  const goAhead = async (): Promise<void> => {
    wentAhead.current = true;
    try {
      await onConfirm();
    } catch (cause) {
      wentAhead.current = false;
      if (!dialog.current) alarm(`"${title}" did not go through. ${(cause as Error).message}`);
      throw cause;
    }
    if (dialog.current) onClose();
  };
  const submit = (event: Event): void => {
    event.preventDefault();
    if (action && ready) run(goAhead);
  };
  return (
    <dialog
      ref={dialog}
      aria-label={title}
      closedby={busy ? 'none' : 'closerequest'}
      onClose={() => dialog.current && onClose()}
    >
      <form onSubmit={submit}>
        <h2>{title}</h2>
        <div class="dialog-body stack">{children}</div>
        <footer class="stack tight">
          {error && (
            <div ref={failure} tabIndex={-1}>
              <ErrorNotice error={error} />
            </div>
          )}
          {footer}
          <div class="row end">
            <span class="muted" role="status">
              {busy && 'It has been sent, and can no longer be cancelled.'}
            </span>
            <button type="button" disabled={busy} onClick={onClose}>
              {action ? 'Cancel' : 'Close'}
            </button>
            {action && (
              <button
                class={danger ? 'primary danger' : 'primary'}
                disabled={!ready}
                // Nor must the second half of a double click.
                onClick={(event) => event.detail > 1 && event.preventDefault()}
              >
                {busy ? 'Working…' : action}
              </button>
            )}
          </div>
        </footer>
      </form>
    </dialog>
  );
}
