import type { Source } from '../../../schemas/compile-result.js';
import { LIMITS } from '../../../schemas/limits.js';
import type { TemplateOrigin } from '../../../schemas/problem.js';
import type { Syntax } from '../../../schemas/prompt-fields.js';
import { COST, spend } from '../../capacity/effort.js';
import { textTooLarge } from '../../input/validate.js';
import { quote } from '../../quote.js';
import type { Segment } from '../segment.js';
import { ambiguities, type Sighting } from './ambiguity.js';
import {
  printsValue,
  type Branch,
  type Node,
  type PartialNode,
  type SectionNode,
  type Template,
  type VariableNode,
} from './ast.js';
import { problemAt, raise, TemplateFault } from './fault.js';
import { Includes } from './includes.js';
import type { Name } from './names.js';
import { namedSource, Output } from './output.js';
import { Printer } from './printer.js';
import type { Frame } from './scope.js';
import { notAList, tooDeep } from './sections.js';
import type { RenderSettings, TemplateSource, Unit } from './settings.js';
import { isText, isTruthy, StateText } from './values.js';

type Parsed = readonly [Unit, Template];

const NAME_LENGTH_PER_STEP = 128;

/** Turns templates into segments. Inserted text is never read again, so no value can act as a template. */
export class Renderer {
  readonly #output = new Output();
  readonly #printer: Printer;
  /** Those of the templates that are being rendered, the innermost last. */
  readonly #sightings: Sighting[] = [];
  #depth = 0;
  #steps = 0;
  #partials: Includes<Parsed> | undefined;
  #stateTexts: Includes<Parsed> | undefined;

  constructor(private readonly settings: RenderSettings) {
    this.#printer = new Printer(settings, this.#output);
  }

  /** Adds the segments to `out`, and returns the template. */
  render(text: string, syntax: Syntax, origin: TemplateOrigin, out: Segment[]): Template {
    this.#output.segments = out;
    const source: Source = origin.kind === 'node' ? { kind: 'turn', name: origin.name } : (origin as Source);
    const { syntaxLeftOut } = this.settings;
    const parsed = this.#parse({ text, syntax, syntaxLeftOut, origin, source, indent: 0, fromState: false });
    this.#unit(parsed, undefined);
    return parsed[1];
  }

  #parse(unit: Unit): Parsed {
    return [unit, this.settings.parse(unit, unit.syntax)];
  }

  #unit([unit, template]: Parsed, frame: Frame | undefined): void {
    const outside = this.#sightings.length;
    try {
      this.#nodes(template.nodes, unit, frame);
      if (this.#sightings.length === outside) return;
      const leftOut = { syntax: unit.syntaxLeftOut, singleBraces: this.settings.singleBraces === undefined };
      const lacksValue = (name: Name): boolean => {
        this.#step(0);
        return this.#lookUp(name, frame, 0) == null;
      };
      for (const fault of ambiguities(template, this.#sightings.splice(outside), leftOut, lacksValue)) raise(fault);
    } catch (error) {
      throw error instanceof TemplateFault ? problemAt(unit, error) : error;
    }
  }

  #nodes(nodes: readonly Node[], unit: Unit, frame: Frame | undefined): void {
    for (const node of nodes) {
      this.#step(node.offset);
      switch (node.type) {
        case 'text':
          this.#output.add(node.passage, unit.source, node.offset);
          break;
        case 'placeholder':
          this.#output.addPlaceholder(node.name, unit.source);
          break;
        case 'variable':
          this.#variable(node, unit, frame);
          break;
        case 'section':
          this.#section(node, unit, frame);
          break;
        case 'partial':
          this.#partial(node, unit, frame);
          break;
      }
    }
  }

  #variable(node: VariableNode, unit: Unit, frame: Frame | undefined): void {
    const { singleBraces, syntaxLeftOut } = this.settings;
    const { name, single, json, offset } = node;
    if (single && singleBraces === false) return this.#printer.asWritten(node, unit);

    const value = this.#lookUp(name, frame, offset);
    if (single) this.#sightings.push({ node, single, hasValue: value != null });
    if (!printsValue(node, singleBraces)) return this.#printer.asWritten(node, unit);
    if (!(value instanceof StateText) || !value.isTemplate || json)
      return this.#printer.print(value, node, unit, frame);

    if (value.text.length > LIMITS.textLength) throw textTooLarge(`state.${value.key}`);
    this.#include(value.key, { text: value.text, syntax: 'template', syntaxLeftOut }, '', true, offset, frame);
  }

  #section(node: SectionNode, unit: Unit, frame: Frame | undefined): void {
    this.#enter(node.offset);
    if (!node.branches.some((branch) => this.#branch(branch, unit, frame))) this.#nodes(node.otherwise, unit, frame);
    this.#depth--;
  }

  /** Returns whether the branch was taken. */
  #branch({ mode, name, offset, body }: Branch, unit: Unit, parent: Frame | undefined): boolean {
    this.#step(offset);
    const value = this.#lookUp(name, parent, offset);
    if (isTruthy(value) === (mode === 'inverted' || mode === 'unless')) return false;
    if (mode !== 'each' && !(mode === 'section' && Array.isArray(value))) {
      // As in mustache.js, a flag inside a loop leaves {{.}} at the item.
      const opensScope = mode === 'section' && !(value === true && parent);
      this.#nodes(body, unit, opensScope ? this.settings.scope.enter(name, value, parent) : parent);
      return true;
    }
    if (typeof value !== 'object' || isText(value)) raise(notAList(name, offset));
    const items = value as Record<string | number, unknown>;
    const keys = Array.isArray(value) ? [...value.keys()] : Object.keys(items);
    spend(keys.length * COST.step);
    keys.forEach((key, index) => {
      this.#step(offset);
      const loop = { '@index': index, '@key': key, '@first': index === 0, '@last': index === keys.length - 1 };
      this.#nodes(body, unit, { value: items[key], parent, loop, items: mode === 'each' ? items : undefined });
    });
    return keys.length > 0;
  }

  #partial(node: PartialNode, unit: Unit, frame: Frame | undefined): void {
    const { name, indent, offset } = node;
    if (unit.fromState) {
      throw new TemplateFault(
        'template_syntax',
        'text from state may not include a partial. Include it from the prompt.',
        offset,
      );
    }
    this.#stepThrough(name.length + indent.length, offset);
    const partial = this.settings.findPartial(name);
    if (!partial) {
      this.#printer.keepMissing(
        node,
        unit,
        () => `there is no partial ${quote(name)}. Send it in partials, or store a prompt of that name.`,
      );
    } else if ('refusal' in partial) {
      throw new TemplateFault('missing_variable', partial.refusal, offset, { partial: name });
    } else {
      this.#include(name, partial, indent, false, offset, frame);
    }
  }

  #include(
    name: string,
    partial: TemplateSource,
    indent: string,
    fromState: boolean,
    offset: number,
    frame?: Frame,
  ): void {
    this.#enter(offset);
    const includes = fromState ? (this.#stateTexts ??= new Includes()) : (this.#partials ??= new Includes());
    const parsed = includes.get(name, partial.text, indent, offset, (text) => {
      const origin = { kind: 'partial', name } as const;
      const source = namedSource('partial', name);
      const { syntax, syntaxLeftOut } = partial;
      return this.#parse({ text, syntax, syntaxLeftOut, origin, source, indent: indent.length, fromState });
    });
    this.#unit(parsed, frame);
    this.#depth--;
  }

  #lookUp(name: Name, frame: Frame | undefined, offset: number): unknown {
    this.#stepThrough(name.text.length, offset);
    return this.settings.scope.lookUp(name, frame);
  }

  #enter(offset: number): void {
    if (++this.#depth > LIMITS.nesting) raise(tooDeep(offset));
  }

  /** Looking up a name takes time by its length, so a very long one counts as several steps. */
  #stepThrough(length: number, offset: number): void {
    for (let left = length; left > NAME_LENGTH_PER_STEP; left -= NAME_LENGTH_PER_STEP) this.#step(offset);
  }

  #step(offset: number): void {
    spend(COST.step);
    if (++this.#steps <= LIMITS.renderSteps) return;
    const message = `rendering takes more than ${LIMITS.renderSteps.toLocaleString('en')} steps. Loop over fewer items.`;
    throw new TemplateFault('limit_exceeded', message, offset);
  }
}
