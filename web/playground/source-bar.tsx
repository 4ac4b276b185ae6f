import type { JSX } from 'preact';
import type { Schemas } from '../api/types';
import { NumberField, SelectField, type Options } from '../ui/fields';
import { Picker } from '../ui/picker';
import { pickApp } from './example';
import { changeInputs, type Inputs } from './inputs';

/** A label is a string, a version a number, and the newest undefined. */
function versionOptions(newest: Schemas['Meta'] | undefined): Options<string | number | undefined> {
  const { version: last = 0, labels = {} } = newest ?? {};
  return [
    [undefined, 'Newest'],
    ...Object.entries(labels).map(([label, version]) => [label, `${label} (version ${version})`] as const),
    ...Array.from({ length: last }, (_, at) => [last - at, `Version ${last - at}`] as const),
  ];
}

export function SourceBar({ inputs, newest }: { inputs: Inputs; newest?: Schemas['Meta'] }): JSX.Element {
  const { chatAppId, promptRef, maxTokens } = inputs;
  const choose = (name: string, choice?: string | number): void =>
    changeInputs({ promptRef: { name, ...(typeof choice === 'string' ? { label: choice } : { version: choice }) } });
  return (
    <div class="source-bar">
      <Picker kind="app" label="App" none="None: the site alone" value={chatAppId} onPick={pickApp} />
      <Picker
        kind="prompt"
        label="Stored prompt"
        none="None: type one"
        value={promptRef?.name}
        onPick={(name) => (name ? choose(name) : changeInputs({ promptRef: undefined }))}
      />
      {promptRef && (
        <SelectField
          label="Version"
          options={versionOptions(newest)}
          value={promptRef.label ?? promptRef.version}
          onChange={(choice) => choose(promptRef.name, choice)}
        />
      )}
      <NumberField
        label="Token budget"
        placeholder="No limit"
        value={maxTokens}
        onChange={(budget) => changeInputs({ maxTokens: budget })}
      />
    </div>
  );
}
