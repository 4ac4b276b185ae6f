import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Schemas } from '../api/types';
import { Choice, Switch, TextField, type Options } from '../ui/fields';
import { Notice } from '../ui/states';
import { Card } from './form';
import { SWITCHES, type SwitchName } from './switches';

type Assistance = Schemas['InstructionAssistance'];
type Setting = { enabled?: boolean; text?: string; mdLine?: string; line?: string };
type Mode = 'unset' | 'inherit' | 'own';

const NAMES = Object.keys(SWITCHES) as SwitchName[];
const APP_MODES: Options<Mode> = [
  ['unset', 'The site'],
  ['inherit', 'The site, with changes'],
  ['own', 'This app'],
];
export const INHERITABLE: Options<boolean | undefined> = [
  [undefined, 'As the site'],
  [true, 'On'],
  [false, 'Off'],
];

function settingOf(assistance: Assistance, name: SwitchName): Setting {
  const setting = assistance[name];
  return typeof setting === 'object' ? setting : { enabled: setting };
}

/** A setting without wording is written as a bare switch. With wording it needs `enabled`, unless it inherits. */
function withSetting(assistance: Assistance, name: SwitchName, change: Setting): Assistance {
  const { enabled, ...wording } = { ...settingOf(assistance, name), ...change };
  const isBare = Object.values(wording).every((text) => text === undefined);
  return {
    ...assistance,
    [name]: isBare ? enabled : { ...wording, enabled: assistance.inherit ? enabled : !!enabled },
  };
}

function inMode(assistance: Assistance | undefined, mode: Mode): Assistance | undefined {
  if (mode === 'unset') return undefined;
  if (mode === 'inherit') return { ...assistance, inherit: true };
  const own: Assistance = { ...assistance, inherit: undefined, enabled: assistance?.enabled ?? true };
  return NAMES.reduce((settings, name) => withSetting(settings, name, {}), own);
}

function Wording(props: { label: string; value: string | undefined; onChange: (text?: string) => void }): JSX.Element {
  // It stays open while its text is deleted and typed anew.
  const [open] = useState(props.value !== undefined);
  return (
    <details class="wording" open={open}>
      <summary>Own wording</summary>
      <TextField {...props} multiline placeholder="Empty keeps the wording that applies without it." />
    </details>
  );
}

interface Props {
  readonly isSite: boolean;
  readonly value?: Assistance;
  readonly onChange: (value?: Assistance) => void;
}

export function BlockSettings({ isSite, value, onChange }: Props): JSX.Element {
  // The site has no layer below it, so there "not set" is simply "off".
  const assistance = value ?? (isSite ? { enabled: false } : undefined);
  const inherits = !isSite && assistance?.inherit;
  const toggle = (label: string, hint: string, on: boolean | undefined, set: (on?: boolean) => void): JSX.Element =>
    inherits ? (
      <Choice label={label} hint={hint} options={INHERITABLE} value={on} onChange={set} />
    ) : (
      <Switch label={label} hint={hint} value={on ?? false} onChange={set} />
    );

  const block = (current: Assistance, name: SwitchName): JSX.Element => {
    const { label, hint, wording } = SWITCHES[name];
    const setting = settingOf(current, name);
    return (
      <div key={name} class="ruled">
        {toggle(label, hint, setting.enabled, (enabled) => onChange(withSetting(current, name, { enabled })))}
        {wording && (
          <Wording
            label={`${label}: wording`}
            value={setting[wording]}
            onChange={(text) => onChange(withSetting(current, name, { [wording]: text }))}
          />
        )}
      </div>
    );
  };

  return (
    <Card
      title="Blocks"
      hint={`The instructions that are added to ${isSite ? "every app's" : 'its'} prompts${isSite ? ', unless the app decides otherwise' : ''}.`}
    >
      {!isSite && (
        <Choice<Mode>
          label="Decided by"
          options={APP_MODES}
          value={value ? (inherits ? 'inherit' : 'own') : 'unset'}
          onChange={(mode) => onChange(inMode(value, mode))}
        />
      )}
      {assistance && (
        <>
          {toggle('Add blocks', 'Off turns off all four.', assistance.enabled, (enabled) =>
            onChange({ ...assistance, enabled }),
          )}
          {assistance.enabled === false && NAMES.some((name) => settingOf(assistance, name).enabled) && (
            <Notice tone="warning">The switches below have no effect while "Add blocks" is off.</Notice>
          )}
          {NAMES.map((name) => block(assistance, name))}
        </>
      )}
    </Card>
  );
}
