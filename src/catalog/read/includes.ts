import type { Prompt } from '../../../schemas/documents.js';
import { includesBesidePrompt, includesOf, type Includes } from '../../compiler/plan/authored-templates.js';
import { memoize } from '../../memoize.js';

/** The partials that its `prompt` names if it is read as a template. */
export const includesAsTemplate = memoize(({ prompt }: Prompt) => includesOf(prompt ?? ''));

/** The partials that a stored prompt names when it is itself a partial: only its `prompt` is read then. */
export function includedThrough(prompt: Prompt, which: keyof Includes = 'all'): readonly string[] {
  return (prompt.syntax ?? 'template') === 'template' ? includesAsTemplate(prompt)[which] : [];
}

/** All the partials that a stored prompt's own texts name. */
export const partialsNamedBy = memoize((prompt: Prompt) => [
  ...new Set([...includedThrough(prompt), ...includesBesidePrompt(prompt)]),
]);

export function hasOwnPartial({ partials = {} }: Prompt, name: string): boolean {
  return Object.hasOwn(partials, name);
}
