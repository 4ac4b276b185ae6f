import type { CompileRequest } from '../../../schemas/compile-request.js';
import type { Configuration } from '../configuration.js';
import { layersOf, type Layers } from './layers.js';
import { choosePhases, type PhaseChoice } from './phases.js';
import { resolveRequest, type ResolvedRequest } from './stored-prompt.js';
import { resolveSwitches, type Switches } from './switches.js';
import { checkUses, usesInPhases } from './tag-decisions.js';
import { resolveTags, type TagSet } from './tag-set.js';

/** What the configuration and the state decide, before any text is read. A server finds its cached blocks by this. */
export interface Plan extends ResolvedRequest {
  readonly config: Configuration;
  readonly layers: Layers;
  readonly phases: PhaseChoice;
  readonly switches: Switches;
  readonly tags: TagSet;
}

export function planCompile(given: CompileRequest, config: Configuration): Plan {
  const layers = layersOf(given, config);
  const { request, syntax, stored, findPartial } = resolveRequest(given, config);
  // A stored prompt's phases were checked when it was written.
  if (given.phases) checkUses(usesInPhases(given.phases), config.tags);
  const phases = choosePhases(request.phases, request);
  const switches = resolveSwitches(layers);
  const tags = resolveTags(layers, phases.tagSetter, config);
  return { request, syntax, stored, findPartial, config, layers, phases, switches, tags };
}
