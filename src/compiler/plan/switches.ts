import type { SwitchState } from '../../../schemas/compile-result.js';
import type { InstructionAssistance, SwitchName } from '../../../schemas/features.js';
import type { Layer, Layers } from './layers.js';

export interface Switch extends SwitchState {
  /** Undefined: the built-in wording. */
  readonly wording: string | undefined;
}
export type Switches = Readonly<Record<SwitchName, Switch>>;

const LEFT_TO_SCHEMA: Switch = { enabled: false, from: 'outputSchema', wording: undefined };

type Setting = boolean | { enabled?: boolean; text?: string; mdLine?: string; line?: string } | undefined;

export function resolveSwitches(layers: Layers, { outputSchema }: { outputSchema?: object | null } = {}): Switches {
  const master = decide(layers, ({ enabled }) => enabled);
  const resolve = (read: (assistance: InstructionAssistance) => Setting): Switch => {
    const { enabled, from } = master.enabled ? decide(layers, read) : master;
    return { enabled, from, wording: wordingOf(layers, read) };
  };
  // The built-in wording of these asks for a reply that no schema would pass. An author's own may not.
  const unlessSchema = (resolved: Switch): Switch =>
    outputSchema && resolved.enabled && resolved.wording === undefined ? LEFT_TO_SCHEMA : resolved;
  return {
    includeOutputFormattingRequirements: unlessSchema(
      resolve((assistance) => assistance.includeOutputFormattingRequirements),
    ),
    includeInstructionsForTags: resolve((assistance) => assistance.includeInstructionsForTags),
    completeExampleInstructionLine: unlessSchema(resolve((assistance) => assistance.completeExampleInstructionLine)),
    jsonOnlyImperativeInstructionLine: resolve((assistance) => assistance.jsonOnlyImperativeInstructionLine),
  };
}

/** The highest layer decides. What it leaves out is off, unless it inherits. */
function decide(layers: Layers, read: (assistance: InstructionAssistance) => Setting): SwitchState {
  for (let at = layers.length - 1; at >= 0; at--) {
    const { name, features } = layers[at] as Layer;
    const assistance = features?.agentInstructionAssistance;
    if (!assistance) continue;
    const setting = read(assistance);
    const enabled = typeof setting === 'object' ? setting.enabled : setting;
    if (enabled !== undefined || !assistance.inherit) return { enabled: enabled ?? false, from: name };
  }
  return { enabled: false, from: 'default' };
}

function wordingOf(layers: Layers, read: (assistance: InstructionAssistance) => Setting): string | undefined {
  let wording: string | undefined;
  for (const { features } of layers) {
    const setting = features?.agentInstructionAssistance && read(features.agentInstructionAssistance);
    if (typeof setting === 'object') wording = setting.text ?? setting.mdLine ?? setting.line ?? wording;
  }
  return wording;
}
