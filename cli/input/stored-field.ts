import type { Bundle } from '../../schemas/bundle.js';
import type { Finding } from '../../schemas/checks.js';
import { tagId } from '../../schemas/features.js';
import { authoredTemplates, type TemplateFields } from '../../src/compiler/plan/authored-templates.js';
import type { FieldPath } from '../../src/problem.js';

/** How a problem or a finding says where it is. */
export type Spot = Pick<Finding, 'field' | 'source' | 'tag' | 'line' | 'column'>;

/** The field of a request or a prompt that holds the spot. A fault of a compile names only its template. */
export function fieldOf(prompt: TemplateFields, { field, source, tag }: Spot): FieldPath | undefined {
  if (tag !== undefined) return undefined;
  if (field || !source) return field;
  const named = authoredTemplates(prompt, 'template').filter(
    ({ origin }) => origin.kind === source.kind && origin.name === source.name,
  );
  // The locales of one node share a name.
  return named.length === 1 ? named[0]?.field : named[0]?.field.slice(0, -1);
}

/** The field of a configuration that holds the spot: in a tag, in the named prompt, or in one that it includes. */
export function storedField(bundle: Bundle, promptName: string | undefined, spot: Spot): FieldPath | undefined {
  const { tags = [], prompts = [] } = bundle;
  const at = (list: string, index: number, field: FieldPath): FieldPath | undefined =>
    index === -1 ? undefined : [list, index, ...field];
  const promptAt = (name: string | undefined): number => prompts.findIndex((prompt) => prompt.name === name);

  if (spot.tag !== undefined) {
    const index = tags.findIndex((tag) => tagId(tag) === spot.tag);
    return at('tags', index, spot.field ?? []);
  }
  const own = prompts[promptAt(promptName)];
  const field = own && fieldOf(own, spot);
  if (field) return at('prompts', promptAt(promptName), field);
  return spot.source?.kind === 'partial' ? at('prompts', promptAt(spot.source.name), ['prompt']) : undefined;
}
