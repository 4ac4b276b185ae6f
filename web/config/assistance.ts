// A block's setting is written as a bare switch, or as an object with its wording.
import type { Schemas } from '../api/types';
import { pick, same } from '../json';
import type { Sides } from '../merge/sequences';
import { SWITCH_NAMES, type SwitchName } from './switches';

export type Assistance = Schemas['InstructionAssistance'];
export type Setting = { enabled?: boolean; text?: string; mdLine?: string; line?: string };

export function settingOf(assistance: Assistance, name: SwitchName): Setting {
  const setting = assistance[name];
  return typeof setting === 'object' ? setting : { enabled: setting };
}

/** A setting without wording is written as a bare switch. With wording it needs `enabled`, unless it inherits. */
export function withSetting(assistance: Assistance, name: SwitchName, change: Setting): Assistance {
  const { enabled, ...wording } = { ...settingOf(assistance, name), ...change };
  const isBare = Object.values(wording).every((text) => text === undefined);
  return {
    ...assistance,
    [name]: isBare ? enabled : pick({ enabled: assistance.inherit ? enabled : !!enabled, ...wording }),
  };
}

/** Each setting as an object, and a switch that is off because it is left out as one that is off. */
function spelledOut(assistance: Assistance): Assistance {
  const unset = assistance.inherit ? undefined : false;
  const settings = SWITCH_NAMES.map((name) => {
    const { enabled = unset, ...wording } = settingOf(assistance, name);
    return [name, pick({ enabled, ...wording })];
  });
  return pick({ ...assistance, ...Object.fromEntries(settings) });
}

/** So that one's switch and the other's wording are two changes, however each of them is written. */
export function mergeAssistance(
  { base, mine, theirs }: Sides<Assistance>,
  mergeFields: (sides: Sides<Assistance>) => Assistance,
): Assistance {
  const merged = spelledOut(
    mergeFields({ base: spelledOut(base), mine: spelledOut(mine), theirs: spelledOut(theirs) }),
  );
  const asWritten = (all: Assistance, name: SwitchName): Assistance => {
    const side = [theirs, mine].find((each) =>
      same(spelledOut({ ...each, inherit: merged.inherit })[name], merged[name]),
    );
    return withSetting(side ? { ...all, [name]: side[name] } : all, name, {});
  };
  return pick(SWITCH_NAMES.reduce(asWritten, merged));
}
