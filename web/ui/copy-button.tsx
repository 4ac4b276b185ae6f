import type { JSX } from 'preact';
import { announce } from './toast';

async function copy(text: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    announce('Copied.');
  } catch {
    // There is no clipboard on plain HTTP, except on localhost.
    announce('The browser does not allow copying here. Select the text and copy it.');
  }
}

export function CopyButton(props: { label: string; text: string; disabled?: boolean }): JSX.Element {
  return (
    <button type="button" disabled={props.disabled} onClick={() => void copy(props.text)}>
      {props.label}
    </button>
  );
}
