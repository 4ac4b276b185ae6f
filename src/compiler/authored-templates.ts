import type { CompileRequest } from '../../schemas/compile-request.js';
import type { Syntax } from '../../schemas/prompt-fields.js';
import type { FieldPath } from '../problem.js';
import { walk } from './template/ast.js';
import type { Located } from './template/fault.js';
import { parse } from './template/parse.js';

export interface AuthoredTemplate extends Located {
  readonly syntax: Syntax;
  readonly field: FieldPath;
}

type PromptFields = Pick<CompileRequest, 'prompt' | 'partials' | 'phases' | 'workflow'>;

/** Every template in a request or a stored prompt, whether or not this turn would render it. */
export function authoredTemplates(
  { prompt, partials, phases, workflow }: PromptFields,
  syntax: Syntax,
): AuthoredTemplate[] {
  const templates: AuthoredTemplate[] = [{ text: prompt ?? '', syntax, origin: { kind: 'prompt' }, field: ['prompt'] }];
  const add = (text: string, kind: 'phase' | 'partial' | 'node', name: string, field: FieldPath): void => {
    templates.push({ text, syntax: 'template', origin: { kind, name }, field });
  };
  phases?.forEach((phase, index) => {
    const key = phase.replace === undefined ? 'append' : 'replace';
    add(phase[key] ?? '', 'phase', phase.name, ['phases', index, key]);
  });
  for (const [name, text] of Object.entries(partials ?? {})) add(text, 'partial', name, ['partials', name]);
  workflow?.nodes.forEach((node, index) => {
    if (node.type !== 'generate' || node.template === undefined) return;
    const field = ['workflow', 'nodes', index, 'template'];
    if (typeof node.template === 'string') return add(node.template, 'node', node.name, field);
    for (const [locale, text] of Object.entries(node.template)) add(text, 'node', node.name, [...field, locale]);
  });
  return templates;
}

/** The partials that a template includes, in any branch. */
export function includesOf(template: Located, syntax: Syntax): string[] {
  return [...walk(parse(template, syntax).nodes)].flatMap((node) => (node.type === 'partial' ? [node.name] : []));
}
