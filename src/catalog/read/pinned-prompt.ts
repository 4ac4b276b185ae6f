import type { CompileRequest } from '../../../schemas/compile-request.js';
import { includesBesidePrompt } from '../../compiler/plan/authored-templates.js';

/** All that decides which old prompts a request by version needs. It is small, whatever the size of the request. */
export interface PinnedPrompt {
  readonly name: string;
  readonly version: number;
  /** The request has the prompt read as a template, whatever syntax is stored. */
  readonly asTemplate: boolean;
  /** Those that the request's own templates include. */
  readonly partials: readonly string[];
}

export function pinnedPromptOf(request: CompileRequest): PinnedPrompt | undefined {
  const { promptRef, syntax } = request;
  if (promptRef?.version === undefined) return undefined;
  const { name, version } = promptRef;
  return { name, version, asTemplate: syntax === 'template', partials: includesBesidePrompt(request) };
}
