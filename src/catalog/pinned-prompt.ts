import type { CompileRequest } from '../../schemas/compile-request.js';
import { authoredTemplates, includesOf } from '../compiler/authored-templates.js';

/** All that decides which old prompts a request by version needs. It is small, whatever the size of the request. */
export interface PinnedPrompt {
  readonly name: string;
  readonly version: number;
  /** The request has the prompt read as a template, whatever syntax is stored. */
  readonly asTemplate: boolean;
  /** Those that the request's own templates include. */
  readonly partials: readonly string[];
}

export function pinnedPromptOf({
  promptRef,
  syntax,
  partials,
  phases,
  workflow,
}: CompileRequest): PinnedPrompt | undefined {
  if (promptRef?.version === undefined) return undefined;
  const own = authoredTemplates({ partials, phases, workflow }, 'template');
  return {
    name: promptRef.name,
    version: promptRef.version,
    asTemplate: syntax === 'template',
    partials: [...new Set(own.flatMap(({ text }) => includesOf(text).all))],
  };
}
