import type { CompileRequest, Encoding } from '../../../schemas/compile-request.js';
import type { Configuration } from '../configuration.js';
import type { FindModel } from '../models/model.js';
import { DEFAULT_ENCODING } from '../tokens/tokenizer.js';
import { planMessages, type PlannedMessage } from './authored-messages.js';
import { planCall, type PlannedCall } from './call.js';
import { guidanceIn, type Guidance } from './guidance.js';
import { layersOf, type Layers } from './layers.js';
import { choosePhases, type PhaseChoice } from './phases.js';
import { resolveRequest, type ResolvedRequest, type StoredSizes } from './stored-prompt.js';
import { resolveSwitches, type Switches } from './switches.js';
import { checkUses, usesInPhases } from './tag-decisions.js';
import type { TagSet, TagSets } from './tag-set.js';
import { checkTools } from './tools.js';
import { planTurn, type PlannedTurn } from './turn-text.js';
import { runWorkflow, type WorkflowRun } from './workflow.js';

export interface PlanCaches {
  readonly tagSets: TagSets;
  readonly storedSizes: StoredSizes;
  readonly findModel: FindModel;
}

/** The part of a plan that says what the model is asked for. It needs no history, no model and no prompt. */
export interface Choices extends ResolvedRequest {
  readonly layers: Layers;
  readonly phases: PhaseChoice;
  readonly switches: Switches;
  readonly tags: TagSet;
}

/** What the configuration and the state decide, before any template is read. A server finds its cached blocks by this. */
export interface Plan extends Choices {
  readonly config: Configuration;
  readonly encoding: Encoding;
  readonly call: PlannedCall | undefined;
  /** Reading it means parsing tool results, so that waits until a template asks. */
  readonly guidance: (() => Guidance) | undefined;
  readonly run: WorkflowRun;
  readonly turn: PlannedTurn | undefined;
  readonly messages: readonly PlannedMessage[];
}

export function choose(given: CompileRequest, config: Configuration, { tagSets, storedSizes }: PlanCaches): Choices {
  const layers = layersOf(given, config);
  const { request, syntax, syntaxLeftOut, stored, findPartial } = resolveRequest(given, config, storedSizes);
  // A stored prompt's phases were checked when it was written.
  if (given.phases) checkUses(usesInPhases(given.phases), config.tags);
  const phases = choosePhases(request.phases, request);
  const tags = tagSets.of(layers, phases.tagSetter, config);
  const switches = resolveSwitches(layers, request);
  return { request, syntax, syntaxLeftOut, stored, findPartial, layers, phases, switches, tags };
}

export function plan(given: CompileRequest, config: Configuration, caches: PlanCaches): Plan {
  const choices = choose(given, config, caches);
  const { request, syntax, syntaxLeftOut, stored, findPartial, layers, phases, switches, tags } = choices;
  if (request.phases) checkTools(request);
  const call = planCall(request, phases, caches.findModel);
  const run = runWorkflow(request);
  const turn = planTurn(request, run.generate);
  let guidance: Guidance | undefined;
  return {
    request,
    syntax,
    syntaxLeftOut,
    stored,
    findPartial,
    config,
    encoding: request.encoding ?? DEFAULT_ENCODING,
    layers,
    phases,
    switches,
    tags,
    call,
    guidance: call && (() => (guidance ??= guidanceIn(call.history, request.guidanceTools ?? []))),
    run,
    turn,
    messages: planMessages(choices, phases, turn),
  };
}
