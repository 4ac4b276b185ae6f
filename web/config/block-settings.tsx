import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { Card } from '../ui/card';
import { Choice, Switch, TextField, type Options } from '../ui/fields';
import { Notice } from '../ui/states';
import { settingOf, withSetting, type Assistance } from './assistance';
import { SWITCH_NAMES, SWITCHES, type SwitchName } from './switches';
import type { Layers } from './use-layers';

type Mode = 'unset' | 'inherit' | 'own';

const APP_MODES: Options<Mode> = [
  ['unset', 'The site'],
  ['inherit', 'The site, with changes'],
  ['own', 'This app'],
];

/** `inherited` is the site's value, once that is known. */
function asTheSite(inherited: boolean | undefined): string {
  return inherited === undefined ? 'As the site' : `As the site (${inherited ? 'on' : 'off'})`;
}

export function inheritable(inherited: boolean | undefined): Options<boolean | undefined> {
  return [
    [undefined, asTheSite(inherited)],
    [true, 'On'],
    [false, 'Off'],
  ];
}

function modeOf(assistance: Assistance | undefined): Mode {
  return assistance ? (assistance.inherit ? 'inherit' : 'own') : 'unset';
}

function inMode(assistance: Assistance | undefined, mode: Mode): Assistance | undefined {
  if (mode === 'unset') return undefined;
  if (mode === 'inherit') return { ...assistance, inherit: true };
  const own: Assistance = { ...assistance, inherit: undefined, enabled: assistance?.enabled ?? true };
  return SWITCH_NAMES.reduce((settings, name) => withSetting(settings, name, {}), own);
}

function Wording(props: { label: string; value: string | undefined; onChange: (text?: string) => void }): JSX.Element {
  // It stays open while its text is deleted and typed anew.
  const wasSet = useRef(false);
  wasSet.current ||= props.value !== undefined;
  return (
    <details class="wording" open={wasSet.current}>
      <summary>Own wording</summary>
      <TextField {...props} multiline placeholder="Empty keeps the wording that applies without it." />
    </details>
  );
}

function Result({ name, value, layers }: { name: SwitchName; value?: Assistance; layers: Layers }): JSX.Element {
  const { applied, reason } = layers.block(name);
  const allOff = value?.enabled === undefined ? !layers.site.agentInstructionAssistance?.enabled : !value.enabled;
  const who = value?.enabled === undefined ? 'the site' : 'this app';
  return (
    <p class={applied ? 'result-line yes' : 'result-line muted'}>
      <strong>{applied ? '✓ Applied.' : '– Left out.'}</strong> {allOff ? `"Add blocks" is off in ${who}.` : reason}
    </p>
  );
}

interface Props {
  readonly isSite: boolean;
  readonly layers?: Layers;
  readonly value?: Assistance;
  readonly aside?: Assistance;
  readonly onChange: (value?: Assistance, aside?: Assistance) => void;
}

export function BlockSettings({ isSite, layers, value, aside, onChange }: Props): JSX.Element {
  // The site has no layer below it, so there "not set" is simply "off".
  const assistance = value ?? (isSite ? { enabled: false } : undefined);
  const site = layers && (layers.site.agentInstructionAssistance ?? {});

  // Each mode is made from the settings as they were last edited, so that a look at another one costs nothing.
  const switchTo = (mode: Mode): void => {
    const edited = aside ?? value;
    if (modeOf(edited) === mode) onChange(edited);
    else onChange(inMode(edited, mode), edited);
  };

  const toggle = (
    text: { label: string; hint: string },
    read: (layer: Assistance) => boolean | undefined,
    set: (layer: Assistance, on?: boolean) => Assistance,
  ): JSX.Element => {
    const inherited = site && !!read(site);
    if (!assistance) return <Inherited {...text} value={inherited} />;
    const change = (on?: boolean): void => onChange(set(assistance, on));
    if (isSite || !assistance.inherit) return <Switch {...text} value={!!read(assistance)} onChange={change} />;
    return <Choice {...text} options={inheritable(inherited)} value={read(assistance)} onChange={change} />;
  };

  const block = (name: SwitchName): JSX.Element => {
    const { label, hint, wording } = SWITCHES[name];
    return (
      <div key={name} class="ruled" role="group" aria-label={`The block ${label}`}>
        {toggle(
          { label, hint },
          (layer) => settingOf(layer, name).enabled,
          (layer, enabled) => withSetting(layer, name, { enabled }),
        )}
        {layers && <Result name={name} value={value} layers={layers} />}
        {wording && assistance && (
          <Wording
            label={`${label}: wording`}
            value={settingOf(assistance, name)[wording]}
            onChange={(text) => onChange(withSetting(assistance, name, { [wording]: text }))}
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
      {!isSite && <Choice<Mode> label="Decided by" options={APP_MODES} value={modeOf(value)} onChange={switchTo} />}
      {toggle(
        { label: 'Add blocks', hint: 'Off turns off all four.' },
        (layer) => layer.enabled,
        (layer, enabled) => ({ ...layer, enabled }),
      )}
      {assistance?.enabled === false && SWITCH_NAMES.some((name) => settingOf(assistance, name).enabled) && (
        <Notice tone="warning">The switches below have no effect while "Add blocks" is off.</Notice>
      )}
      {SWITCH_NAMES.map(block)}
    </Card>
  );
}

function Inherited({ label, hint, value }: { label: string; hint: string; value?: boolean }): JSX.Element {
  return (
    <div class="setting">
      <div>
        <span>{label}</span>
        <p class="hint">{hint}</p>
      </div>
      <p class="muted">{asTheSite(value)}</p>
    </div>
  );
}
