import type { JSX } from 'preact';
import { useState } from 'preact/hooks';

export function LabelForm({ action, onSubmit }: { action: string; onSubmit: (label: string) => void }): JSX.Element {
  const [typed, setTyped] = useState('');
  const submit = (event: Event): void => {
    event.preventDefault();
    onSubmit(typed);
  };
  return (
    <form class="row" onSubmit={submit}>
      <input
        aria-label="New label"
        placeholder="New label, e.g. staging"
        required
        pattern="[A-Za-z0-9][A-Za-z0-9._\-]{0,127}"
        title='Letters, digits, ".", "_" and "-", starting with a letter or digit'
        value={typed}
        onInput={(event) => setTyped(event.currentTarget.value.trim())}
      />
      <button>{action}</button>
    </form>
  );
}
