import type { CompileRequest } from '../../../schemas/compile-request.js';
import type { Prompt } from '../../../schemas/documents.js';
import { includesBesidePrompt } from '../../compiler/plan/authored-templates.js';
import { includesAsTemplate, partialsNamedBy } from './includes.js';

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

/** The partials that the request names itself, or through its version. They may name more. */
export function partialsWantedBy({ asTemplate, partials }: PinnedPrompt, pinned: Prompt): Set<string> {
  // Stored as text, a prompt names no partials until a request has it read as a template.
  return new Set([...partialsNamedBy(pinned), ...(asTemplate ? includesAsTemplate(pinned).all : []), ...partials]);
}
