import type { Tool } from '../../../schemas/call.js';
import type { Phase } from '../../../schemas/dynamic.js';
import { COST, spend } from '../../capacity/effort.js';
import { wellFormed } from '../../input/well-formed.js';
import { memoize } from '../../memoize.js';
import { Problem } from '../../problem.js';
import { quote } from '../../quote.js';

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
    return repaired(tools.filter(({ name }) => names.has(name)));
  }),
);

/** Those that the first applied phase with `toolsEnabled` keeps. Their order stays, since it is part of what is cached. */
export function toolsIn(tools: readonly Tool[], applied: readonly Phase[]): readonly Tool[] {
  const enabled = applied.find(({ toolsEnabled }) => toolsEnabled)?.toolsEnabled;
  return enabled ? narrowed(tools)(enabled) : repaired(tools);
}
