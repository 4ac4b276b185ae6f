import type { CompileRequest } from '../../../schemas/compile-request.js';
import type { Syntax } from '../../../schemas/prompt-fields.js';
import type { FieldPath } from '../../problem.js';
import { TemplateFault, type Located } from '../template/fault.js';
import { scanDirectives } from '../template/scan.js';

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

export interface Includes {
  /** In any branch. */
  readonly all: readonly string[];
  /** Outside any section. */
  readonly always: readonly string[];
}

const NONE: Includes = { all: [], always: [] };
const PARTIAL_OR_DELIMITERS = /\{\{\s*[>=]/;

/** The partials that a template includes. It only scans, which takes a fraction of the time of parsing. */
export function includesOf(text: string): Includes {
  if (!PARTIAL_OR_DELIMITERS.test(text)) return NONE;
  const [all, always] = [new Set<string>(), new Set<string>()];
  let depth = 0;
  try {
    for (const directive of scanDirectives(text)) {
      if (directive.kind === 'open' || directive.kind === 'close') depth += directive.kind === 'open' ? 1 : -1;
      if (directive.kind !== 'partial') continue;
      all.add(directive.name);
      if (depth === 0) always.add(directive.name);
    }
  } catch (error) {
    // Whatever renders or checks this template reports its fault.
    if (error instanceof TemplateFault) return NONE;
    throw error;
  }
  return { all: [...all], always: [...always] };
}

/** The partials that the templates other than `prompt` include. Those are templates whatever `syntax` says. */
export function includesBesidePrompt({ partials, phases, workflow }: PromptFields): string[] {
  const templates = authoredTemplates({ partials, phases, workflow }, 'template');
  return [...new Set(templates.flatMap(({ text }) => includesOf(text).all))];
}
