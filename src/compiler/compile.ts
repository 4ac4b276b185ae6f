import type { CompileRequest } from '../../schemas/compile-request.js';
import type { CompileResult } from '../../schemas/compile-result.js';
import type { TagBlock } from './blocks/tag-block.js';
import { createCaches, type Caches } from './caches.js';
import type { Configuration } from './configuration.js';
import { explain } from './explain/explain.js';
import { fit } from './fit/fit.js';
import { isWhole } from './plan/call.js';
import type { PieceIds } from './plan/pieces.js';
import { plan, type Plan } from './plan/plan.js';
import type { Draft } from './render/draft.js';
import { render } from './render/render.js';
import { write, type Written } from './write/write.js';

const DEFAULT_CACHE_BYTES = 64 * 1024 * 1024;
const NOTHING_DROPPED: PieceIds = new Set();

export interface Compilation {
  readonly result: CompileResult;
  readonly draft: Draft;
  readonly call: Plan['call'];
  readonly written: Written | undefined;
}

/** It does no I/O. Planning is a call of its own, so that a server can then fetch the plan's tag block. */
export interface Compiler extends Caches {
  plan(request: CompileRequest, config: Configuration): Plan;
  compile(plan: Plan, tagBlock?: TagBlock): Compilation;
}

export function createCompiler({ cacheBytes = DEFAULT_CACHE_BYTES }: { cacheBytes?: number } = {}): Compiler {
  const caches = createCaches(cacheBytes);
  return {
    ...caches,
    plan: (request, config) => plan(request, config, caches),
    compile: (planned, tagBlock = caches.tagBlocks.of(planned.tags)) => compile(planned, tagBlock, caches),
  };
}

/** The steps after the plan: render, fit, write, explain. None changes what an earlier one gave it. */
function compile(planned: Plan, tagBlock: TagBlock, caches: Caches): Compilation {
  const { request, call, stored } = planned;
  const renderWithout = (dropped: PieceIds): Draft => render(planned, tagBlock, dropped, caches);
  const { draft, dropped, counted } = fit(planned, renderWithout(NOTHING_DROPPED), renderWithout, caches.estimator);
  const written = call && write(draft, counted?.messages ?? call.history.messages, call, request);

  const prompt = draft.messages[0];
  const turn = draft.messages.findLast(({ kind }) => kind === 'turn');
  const result: CompileResult = {
    prompt: prompt.text,
    tokens: prompt.tokens,
    revision: planned.config.revision,
    warnings: draft.warnings.concat(call?.parameters?.warnings ?? [], counted?.warnings ?? [], written?.warnings ?? []),
  };
  if (stored) result.promptVersion = stored.version;
  if (request.phases) result.phases = draft.phases.map(({ name }) => name);
  if (turn && planned.turn) result.turn = { text: turn.text, placement: planned.turn.placement, tokens: turn.tokens };
  if (written) result.request = written.request;
  if (written?.headers) result.headers = written.headers;
  if (isWhole(call) && counted) {
    const { model, tools, outputSchema } = call.parameters;
    result.model = model;
    result.format = call.formatName;
    if (tools && call.format.body.onlyNamesTools) result.tools = [...tools];
    if (outputSchema && call.format.body.lacksOutputSchema) result.outputSchema = outputSchema;
    result.inputTokens = counted.inputTokens;
    result.droppedMessages = counted.droppedMessages;
  }
  if ((request.maxTokens ?? request.maxInputTokens) != null) result.dropped = dropped;
  if (request.explain) result.explain = explain({ plan: planned, tagBlock, draft, dropped, counted, written }, caches);
  return { result, draft, call, written };
}
