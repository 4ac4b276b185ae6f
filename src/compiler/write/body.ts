import { deepmergeCustom } from 'deepmerge-ts';
import type { ProviderRequest } from '../../../schemas/formats.js';
import type { JsonObject } from '../../../schemas/json.js';
import { defined, extended } from '../formats/content.js';
import type { Host } from '../formats/message.js';
import type { WholeCall } from '../plan/call.js';

/** The caller's tools are added to ours. Any other list or value takes the place of ours, but a null wipes no list or object. */
const merge = deepmergeCustom({
  mergeArrays: (lists, _utils, meta) => (meta?.key === 'tools' ? lists.flat() : lists.at(-1)),
  mergeOthers: (values) => (values.at(-1) === null && typeof values[0] === 'object' ? values[0] : values.at(-1)),
});

/** An undefined field here takes away the body's. */
const amend = deepmergeCustom({ mergeArrays: false, filterValues: false });

/** The provider's whole body: the parameters around the messages, and `providerOptions` over both. */
export function wholeBody(
  messages: ProviderRequest,
  { format, model, parameters }: WholeCall,
  hasSignedThinking: boolean,
): ProviderRequest {
  let body = defined(extended(format.body.write(parameters), messages)) as JsonObject;
  if (parameters.providerOptions) body = merge(body, parameters.providerOptions) as JsonObject;
  const unbinding = model.bindsThinking && hasSignedThinking && format.body.unbindThinking?.(body, model.host as Host);
  return (unbinding ? amend(body, unbinding) : body) as ProviderRequest;
}
