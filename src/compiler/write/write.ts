import type { CompileRequest } from '../../../schemas/compile-request.js';
import type { Warning } from '../../../schemas/compile-result.js';
import type { ProviderRequest } from '../../../schemas/formats.js';
import { quote } from '../../quote.js';
import type { Message, SystemMessage } from '../formats/message.js';
import { isWhole, type PlannedCall } from '../plan/call.js';
import { hasPart } from '../plan/history.js';
import type { Draft, DraftMessage } from '../render/draft.js';
import { stablePrefix } from '../segment.js';
import { arrange } from './arrange.js';
import { wholeBody } from './body.js';
import { markForCache, unmarked, type Marked } from './cache-marks.js';
import { withoutExcessMarks } from './own-marks.js';

const MODEL_NOT_GIVEN: Warning = {
  code: 'model_not_given',
  message:
    'The history has signed thinking, which newer Claude models refuse once the text ahead of it has changed. ' +
    'Give model, and promptc has them drop it instead.',
};

export interface Written {
  readonly request: ProviderRequest;
  readonly headers: Record<string, string> | undefined;
  /** The prompt, in the parts in which `request` holds it. */
  readonly promptTexts: SystemMessage;
  readonly marked: Marked;
  readonly warnings: readonly Warning[];
}

/** Puts the authored messages around those of the history that stay, and has the format write the provider's request. */
export function write(
  draft: Draft,
  kept: readonly Message[],
  call: PlannedCall,
  { cacheBreakpoint, cacheTtl }: CompileRequest,
): Written {
  const { format, model } = call;
  const [prompt] = draft.messages;
  const history = isWhole(call) ? withoutExcessMarks(kept, call) : kept;
  const arranged = arrange(draft.messages, history, call);
  const marked =
    (cacheBreakpoint ?? isWhole(call)) ? markForCache(arranged, call, cacheTtl ?? '5m') : unmarked(arranged);
  const written = format.write({ system: marked.system, messages: marked.messages, host: model.host });

  const hasSignedThinking = hasPart(history, (part) => part.type === 'reasoning' && part.signed);
  const request = isWhole(call) ? wholeBody(written, call, hasSignedThinking) : written;
  const warnings: Warning[] = hasSignedThinking && !isWhole(call) ? [MODEL_NOT_GIVEN] : [];
  const obstacle =
    cacheBreakpoint && marked.marks.length === 0 && (marked.obstacle ?? (model.takesMarks && nothingToCache(prompt)));
  if (obstacle) warnings.push({ code: 'no_cache_breakpoint', message: obstacle });
  return {
    request,
    headers: format.body.headersFor?.(request),
    promptTexts: (arranged.system[0] === prompt && marked.system[0]) || [],
    marked,
    warnings,
  };
}

function nothingToCache({ segments }: DraftMessage): string {
  const { brokenBy } = stablePrefix(segments);
  const cause =
    brokenBy === undefined ? 'the prompt is blank' : `no line of text comes before ${quote(brokenBy)}. Move it down`;
  return `There is nothing to cache: ${cause}.`;
}
