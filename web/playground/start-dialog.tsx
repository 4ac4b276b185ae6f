import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { Dialog } from '../ui/dialog';
import { Choice } from '../ui/fields';
import { Notice } from '../ui/states';
import { playgroundInputs } from './inputs';
import { inputsOf, type Start } from './starts';

export function StartDialog({ typed, onClose }: { typed?: boolean; onClose: () => void }): JSX.Element {
  const [start, setStart] = useState<Start>('blank');
  return (
    <Dialog
      title="Start over"
      action="Start over"
      danger={typed}
      onConfirm={async () => playgroundInputs.set(await inputsOf(start))}
      onClose={onClose}
    >
      <Choice<Start>
        label="Begin with"
        options={[
          ['blank', 'A blank page'],
          ['template', 'A template with phases'],
          ['call', 'A whole call'],
        ]}
        value={start}
        onChange={setStart}
      />
      {typed && (
        <Notice tone="warning">
          This discards the prompt, the state and the messages that you typed here. Unsaved edits of stored prompts
          stay.
        </Notice>
      )}
    </Dialog>
  );
}
