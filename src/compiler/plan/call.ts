import type { CompileRequest } from '../../../schemas/compile-request.js';
import type { Format } from '../../../schemas/formats.js';
import { MODEL_FIELDS } from '../../../schemas/prompt-fields.js';
import { invalidField } from '../../problem.js';
import type { MessageFormat } from '../formats/format.js';
import { DEFAULT_FORMAT, FORMATS } from '../formats/formats.js';
import type { FindModel, Model } from '../models/model.js';
import { readHistory, type History } from './history.js';
import { planParameters, type PlannedParameters } from './parameters.js';
import type { PhaseChoice } from './phases.js';

/** All of the model call that no template has a say in. */
export interface PlannedCall {
  readonly formatName: Format;
  readonly format: MessageFormat;
  readonly model: Model;
  readonly history: History;
  /** Undefined without `model`. */
  readonly parameters: PlannedParameters | undefined;
}

/** One with a `model`, which is counted, fitted and written as a whole body. */
export interface WholeCall extends PlannedCall {
  readonly parameters: PlannedParameters;
}

export function isWhole(call: PlannedCall | undefined): call is WholeCall {
  return call?.parameters !== undefined;
}

/** Undefined where the request asks for the prompt's text alone. */
export function planCall(request: CompileRequest, phases: PhaseChoice, findModel: FindModel): PlannedCall | undefined {
  const { model: id, messages, chat } = request;
  if (id == null) {
    for (const field of MODEL_FIELDS) {
      if (request[field] != null)
        throw invalidField([field], 'needs a model; add model to the request or the stored prompt');
    }
    if (!messages && !chat) return undefined;
  }
  const formatName = request.format ?? DEFAULT_FORMAT;
  const format = FORMATS[formatName];
  const model = findModel(id ?? undefined, format.host);
  const history = readHistory(messages ?? [], formatName);
  const parameters = id == null ? undefined : planParameters(request, formatName, model, phases, history);
  return { formatName, format, model, history, parameters };
}
