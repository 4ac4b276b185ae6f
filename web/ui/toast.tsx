import type { JSX } from 'preact';
import { createStore } from '../state/store';
import { Notice } from './states';

const SHOWN_MS = 4000;
const message = createStore('');
const alarms = createStore<readonly string[]>([]);
let timer: number | undefined;

export function announce(text: string): void {
  message.set(text);
  clearTimeout(timer);
  timer = window.setTimeout(() => message.set(''), SHOWN_MS);
}

/** For a failure whose own screen has been left. It stays until it is dismissed. */
export function alarm(text: string): void {
  alarms.set([...alarms.get(), text]);
}

/** Always in the page: screen readers announce only changes to a region that they already know. */
export function Toast(): JSX.Element {
  const texts = alarms.use();
  return (
    <>
      <div class="toast" role="status">
        {message.use()}
      </div>
      <div class="alarms stack tight">
        {texts.map((text, at) => (
          <Notice tone="error">
            <p>{text}</p>
            <p>
              <button type="button" onClick={() => alarms.set(texts.toSpliced(at, 1))}>
                Dismiss
              </button>
            </p>
          </Notice>
        ))}
      </div>
    </>
  );
}
