import { authoredTemplates } from '../compiler/plan/authored-templates.js';
import type { ResolvedRequest } from '../compiler/plan/stored-prompt.js';
import { walk, type Node, type Template } from '../compiler/template/ast.js';
import type { Fault, Located } from '../compiler/template/fault.js';
import { DEFAULT_TEMPLATE_KEYS } from '../compiler/template/names.js';
import { parseLeniently, type Parse } from '../compiler/template/parse.js';
import type { TemplateSource } from '../compiler/template/settings.js';
import { readValue } from '../compiler/template/values.js';
import { Problem, type FieldPath } from '../problem.js';
import { attempt, MOST_PER_RULE } from './finding.js';

export interface Unit extends Located, TemplateSource {
  /** A stored partial is in no field of the request. */
  readonly field?: FieldPath;
  /** If there are faults, what could be read around them. */
  readonly template: Template;
  readonly faults: readonly Fault[];
  /** The nodes of all branches. */
  readonly allNodes: readonly Node[];
}

export interface Templates {
  readonly all: readonly Unit[];
  readonly partials: ReadonlyMap<string, Unit>;
  /** The text that the state or its defaults hold under each template key. */
  readonly templateKeys: ReadonlyMap<string, Unit | undefined>;
}

/** Parses every template that some turn could render. */
export function templatesOf({ request, syntax, syntaxLeftOut, findPartial }: ResolvedRequest, parse: Parse): Templates {
  const unitOf = (source: Omit<Unit, 'template' | 'faults' | 'allNodes'>): Unit => {
    const faults: Fault[] = [];
    const parsed = attempt(() => parse(source, source.syntax));
    const keep = (fault: Fault): void => {
      if (faults.length <= MOST_PER_RULE && !faults.some(({ offset }) => offset === fault.offset)) faults.push(fault);
    };
    const template = parsed instanceof Problem ? parseLeniently(source, source.syntax, keep) : parsed;
    faults.sort((a, b) => a.offset - b.offset);
    return { ...source, template, faults, allNodes: [...walk(template.nodes)] };
  };
  const all = authoredTemplates(request, syntax).map((source) => unitOf({ ...source, syntaxLeftOut }));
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
    const unit =
      typeof text === 'string' ? unitOf({ text, syntax: 'template', syntaxLeftOut, origin, field }) : undefined;
    templateKeys.set(name, unit);
    if (unit) all.push(unit);
  }
  return { all, partials, templateKeys };
}

export function isFromState({ field }: Unit): boolean {
  return field?.[0] === 'state' || field?.[0] === 'defaults';
}
