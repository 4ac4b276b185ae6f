import type { JSX } from 'preact';
import { useState } from 'preact/hooks';

interface Props {
  readonly initial: number;
  readonly action: string;
  readonly onSubmit: (percent: number) => void;
}

export function ShareForm({ initial, action, onSubmit }: Props): JSX.Element {
  const [typed, setTyped] = useState(`${initial}`);
  const submit = (event: Event): void => {
    event.preventDefault();
    onSubmit(Number(typed));
  };
  return (
    <form class="share" onSubmit={submit}>
      <input
        aria-label="Share in percent"
        inputMode="numeric"
        required
        pattern="[1-9][0-9]?"
        title="A whole number from 1 to 99"
        value={typed}
        onInput={(event) => setTyped(event.currentTarget.value)}
      />
      %<button>{action}</button>
    </form>
  );
}
