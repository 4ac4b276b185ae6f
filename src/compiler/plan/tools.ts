import type { Tool } from '../../../schemas/call.js';
import type { Phase } from '../../../schemas/dynamic.js';
import type { Format } from '../../../schemas/formats.js';
import { COST, spend } from '../../capacity/effort.js';
import { wellFormed } from '../../input/well-formed.js';
import { memoize } from '../../memoize.js';
import { Problem } from '../../problem.js';
import { quote } from '../../quote.js';
import { readAddedTool } from '../formats/added-tools.js';
import type { Options } from '../formats/format.js';

interface ToolFields {
  readonly tools?: readonly Tool[] | null;
  readonly phases?: readonly Phase[] | null;
}

/** Whether or not a phase applies, so that a misspelled name shows on the first turn and not on a rare one. */
export function* unknownToolsIn({ tools, phases }: ToolFields): Generator<Problem> {
  let names: Set<string> | undefined;
  for (const [phase, { toolsEnabled = [] }] of (phases ?? []).entries()) {
    spend(toolsEnabled.length * COST.step);
    for (const [index, name] of toolsEnabled.entries()) {
      if ((names ??= new Set(tools?.map((tool) => tool.name))).has(name)) continue;
      const detail = `There is no tool ${quote(name)}. Add it to tools, or do not enable it.`;
      yield new Problem('unknown_tool', detail, { field: ['phases', phase, 'toolsEnabled', index] });
    }
  }
}

export function checkTools(fields: ToolFields): void {
  for (const problem of unknownToolsIn(fields)) throw problem;
}

// A stored prompt's tools give the same list each time, by which their JSON is found.
const repaired = memoize(wellFormed<readonly Tool[]>);
const narrowed = memoize((tools: readonly Tool[]) =>
  memoize((enabled: readonly string[]) => {
    const names = new Set(enabled);
    return repaired(tools).filter(({ name }) => names.has(name));
  }),
);

/** Those that the first applied phase with `toolsEnabled` keeps. Their order stays, since it is part of what is cached. */
export function toolsIn(tools: readonly Tool[], applied: readonly Phase[]): readonly Tool[] {
  const enabled = applied.find(({ toolsEnabled }) => toolsEnabled)?.toolsEnabled;
  return enabled ? narrowed(tools)(enabled) : repaired(tools);
}

/** Only a name that a phase removed is surely wrong: any other may be of a tool that the provider holds. */
export function checkToolChoice(all: readonly Tool[], kept: readonly Tool[], options: Options, format: Format): void {
  if (kept.length === all.length || !options.chosenTools) return;
  const missing = new Set(options.chosenTools);
  for (const { name } of kept) missing.delete(name);
  for (const raw of options.tools ?? []) {
    for (const { name } of [raw, ...readAddedTool(raw).functions]) missing.delete(name);
  }
  const removed = all.find(({ name }) => missing.has(name));
  if (!removed) return;
  const detail =
    `The choice of tool in providerOptions names ${quote(removed.name)}, which a phase has removed. ` +
    "Add it to that phase's toolsEnabled, or do not choose it.";
  throw new Problem('unknown_tool', detail, { field: ['providerOptions', format] });
}
