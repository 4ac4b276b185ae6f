import type { CompileRequest } from '../../../schemas/compile-request.js';
import type { Phase } from '../../../schemas/dynamic.js';
import type { TemplateOrigin } from '../../../schemas/problem.js';
import type { Syntax } from '../../../schemas/prompt-fields.js';
import type { FieldPath } from '../../problem.js';
import type { Located } from '../template/fault.js';
import { scan } from '../template/scan.js';

export interface AuthoredTemplate extends Located {
  readonly syntax: Syntax;
  readonly field: FieldPath;
}

export type TemplateFields = Pick<CompileRequest, 'prompt' | 'partials' | 'phases' | 'workflow' | 'chat' | 'turn'>;

/** The syntax of the phases, chat and turn text that go with a prompt. Without values they would have no use, so it is never `text`. */
export function syntaxBeside(prompt: Syntax): Syntax {
  return prompt === 'python' ? prompt : 'template';
}

/** Every template in a request or a stored prompt, whether or not this turn would render it. */
export function authoredTemplates(
  { prompt, partials, phases, workflow, chat, turn }: TemplateFields,
  syntax: Syntax,
): AuthoredTemplate[] {
  const templates: AuthoredTemplate[] = [{ text: prompt ?? '', syntax, origin: { kind: 'prompt' }, field: ['prompt'] }];
  const add = (text: string, kind: TemplateOrigin['kind'], name: string | undefined, field: FieldPath): void => {
    templates.push({
      text,
      syntax: kind === 'partial' ? 'template' : syntaxBeside(syntax),
      origin: name === undefined ? { kind } : { kind, name },
      field,
    });
  };
  phases?.forEach((phase, index) => {
    // One without text is listed as empty, since lint and `impact` find a phase's tags through its template.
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
  chat?.forEach((entry, index) => {
    if ('role' in entry) add(entry.content, 'chat', String(index), ['chat', index, 'content']);
  });
  if (typeof turn === 'string') add(turn, 'turn', undefined, ['turn']);
  else if (turn) add(turn.template, 'turn', undefined, ['turn', 'template']);
  return templates;
}

/** The phase that one of those templates belongs to, if any. */
export function phaseOf(
  { origin, field }: Located & { readonly field?: FieldPath },
  { phases }: TemplateFields,
): Phase | undefined {
  return origin.kind === 'phase' ? phases?.[field?.[1] as number] : undefined;
}

export interface Includes {
  /** In any branch. */
  readonly all: readonly string[];
  /** Outside any section. */
  readonly always: readonly string[];
}

const NONE: Includes = { all: [], always: [] };
const PARTIAL_OR_DELIMITERS = /\{\{~?\s*[>=]/;

/** The partials that a template includes. It only scans, which takes a fraction of the time of parsing. */
export function includesOf(text: string): Includes {
  if (!PARTIAL_OR_DELIMITERS.test(text)) return NONE;
  const [all, always] = [new Set<string>(), new Set<string>()];
  let depth = 0;
  for (const token of scan(text, { singles: false })) {
    if (token.kind === 'open' || token.kind === 'close') depth += token.kind === 'open' ? 1 : -1;
    if (token.kind !== 'partial') continue;
    all.add(token.name);
    if (depth === 0) always.add(token.name);
  }
  return { all: [...all], always: [...always] };
}

/** The partials that the templates other than `prompt` include. A caller's `syntax` can make any of those a template. */
export function includesBesidePrompt({ partials, phases, workflow, chat, turn }: TemplateFields): string[] {
  const templates = authoredTemplates({ partials, phases, workflow, chat, turn }, 'template');
  return [...new Set(templates.flatMap(({ text }) => includesOf(text).all))];
}
