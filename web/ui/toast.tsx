import type { JSX } from 'preact';
import { createStore } from '../state/store';

const SHOWN_MS = 4000;
const message = createStore('');
let timer: number | undefined;

export function announce(text: string): void {
  message.set(text);
  clearTimeout(timer);
  timer = window.setTimeout(() => message.set(''), SHOWN_MS);
}

/** Always in the page: screen readers announce only changes to a region that they already know. */
export function Toast(): JSX.Element {
  return (
    <div class="toast" role="status">
      {message.use()}
    </div>
  );
}
