import type { JSX } from 'preact';
import type { Schemas } from '../api/types';
import { SelectField, type Options } from '../ui/fields';
import { Picker } from '../ui/picker';
import { choosePrompt } from './inputs';
import { pickApp } from './starts';
import type { Trial } from './use-trial';

/** A label is a string, a version a number, the newest undefined, and the unsaved edit true. */
type Choice = string | number | true | undefined;

function versionOptions(newest: Schemas['Meta'] | undefined, chosen: Choice, hasEdit: boolean): Options<Choice> {
  const { version: last = 0, labels = {} } = newest ?? {};
  const isGone = typeof chosen === 'string' && !Object.hasOwn(labels, chosen);
  return [
    ...(hasEdit || chosen === true ? [[true, 'Unsaved edit'] as const] : []),
    [undefined, 'Newest'],
    ...(isGone ? [[chosen, chosen] as const] : []),
    ...Object.entries(labels).map(([label, version]) => [label, `${label} (version ${version})`] as const),
    ...Array.from({ length: last }, (_, at) => [last - at, `Version ${last - at}`] as const),
  ];
}

export function SourceBar({ trial: { inputs, newest, edit } }: { trial: Trial }): JSX.Element {
  const { chatAppId, promptRef, editing } = inputs;
  const chosen = editing || (promptRef?.label ?? promptRef?.version);
  const choose = (name: string, choice: Choice): void =>
    choosePrompt(
      {
        name,
        ...(typeof choice === 'string' && { label: choice }),
        ...(typeof choice === 'number' && { version: choice }),
      },
      choice === true,
    );
  return (
    <div class="source-bar">
      <Picker kind="app" label="App" none="None: the site alone" value={chatAppId} onPick={pickApp} />
      <Picker
        kind="prompt"
        label="Stored prompt"
        none="None: type one"
        value={promptRef?.name}
        onPick={(name) => choosePrompt(name ? { name } : undefined)}
      />
      {promptRef && (
        <SelectField
          label="Version"
          options={versionOptions(newest.data?.meta, chosen, edit.isEdited)}
          value={chosen}
          onChange={(choice) => choose(promptRef.name, choice)}
        />
      )}
    </div>
  );
}
