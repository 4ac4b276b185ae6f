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

/**
 * The stored prompts that a compile of `root` can include, at any depth and in any branch, each with what `find` has for it.
 * Only the root's own `partials` stand in for one: an included prompt's are not read.
 */
export function partialsReached<Found extends { readonly body: Prompt }>(
  root: Prompt,
  find: (name: string) => Found | undefined,
  named: Iterable<string> = partialsNamedBy(root),
): Map<string, Found | undefined> {
  const [reached, names] = [new Map<string, Found | undefined>(), new Set(named)];
  // A Set's loop also visits the names that are added on the way.
  for (const name of names) {
    if (hasOwnPartial(root, name)) continue;
    const included = find(name);
    reached.set(name, included);
    if (included) for (const next of includedThrough(included.body)) names.add(next);
  }
  return reached;
}

export function hasOwnPartial({ partials = {} }: Prompt, name: string): boolean {
  return Object.hasOwn(partials, name);
}
