import type { Syntax } from '../../schemas/prompt-fields.js';
import { authoredTemplates } from '../compiler/plan/authored-templates.js';
import type { ResolvedRequest } from '../compiler/plan/stored-prompt.js';
import { walk, type Node, type Template } from '../compiler/template/ast.js';
import type { Located } from '../compiler/template/fault.js';
import { DEFAULT_TEMPLATE_KEYS } from '../compiler/template/names.js';
import type { Parse } from '../compiler/template/parse.js';
import { readValue } from '../compiler/template/values.js';
import { Problem, type FieldPath } from '../problem.js';
import { attempt } from './finding.js';

export interface Unit extends Located {
  readonly syntax: Syntax;
  /** A stored partial is in no field of the request. */
  readonly field?: FieldPath;
  readonly parsed: Template | Problem;
  /** The nodes of all branches; none if it does not parse. */
  readonly allNodes: readonly Node[];
}

export interface Templates {
  readonly all: readonly Unit[];
  readonly partials: ReadonlyMap<string, Unit>;
  /** The text that the state or its defaults hold under each template key. */
  readonly templateKeys: ReadonlyMap<string, Unit | undefined>;
}

/** Parses every template that some turn could render. */
export function templatesOf({ request, syntax, findPartial }: ResolvedRequest, parse: Parse): Templates {
  const unitOf = (template: Omit<Unit, 'parsed' | 'allNodes'>): Unit => {
    const parsed = attempt(() => parse(template, template.syntax));
    return { ...template, parsed, allNodes: parsed instanceof Problem ? [] : [...walk(parsed.nodes)] };
  };
  const all = authoredTemplates(request, syntax).map(unitOf);
  const partials = new Map(
    all.filter(({ origin }) => origin.kind === 'partial').map((unit) => [unit.origin.name as string, unit]),
  );

  // The loop also reaches the units that it adds.
  for (const unit of all) {
    for (const node of unit.allNodes) {
      if (node.type !== 'partial' || partials.has(node.name)) continue;
      const stored = findPartial(node.name);
      if (!stored || 'refusal' in stored) continue;
      const partial = unitOf({ ...stored, origin: { kind: 'partial', name: node.name } });
      partials.set(node.name, partial);
      all.push(partial);
    }
  }

  const templateKeys = new Map<string, Unit | undefined>();
  for (const name of new Set(request.templateKeys ?? DEFAULT_TEMPLATE_KEYS)) {
    const path = name.split('.');
    const text = readValue(request, path);
    const field = [readValue({ state: request.state }, path) === text ? 'state' : 'defaults', ...path];
    const origin = { kind: 'partial', name } as const;
    const unit = typeof text === 'string' ? unitOf({ text, syntax: 'template', origin, field }) : undefined;
    templateKeys.set(name, unit);
    if (unit) all.push(unit);
  }
  return { all, partials, templateKeys };
}

export function isFromState({ field }: Unit): boolean {
  return field?.[0] === 'state' || field?.[0] === 'defaults';
}
