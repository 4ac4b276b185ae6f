import type { Source } from '../../../schemas/compile-result.js';
import { LIMITS } from '../../../schemas/limits.js';
import type { TemplateOrigin } from '../../../schemas/problem.js';
import type { OnMissing, Syntax } from '../../../schemas/prompt-fields.js';
import { COST, spend } from '../../capacity/effort.js';
import { textTooLarge } from '../../input/validate.js';
import { quote } from '../../quote.js';
import { segment, type Segment } from '../segment.js';
import { uncutPassage, type Passage, type Passages } from '../tokens/passage.js';
import type { Warnings } from '../warnings.js';
import type { Branch, Node, PartialNode, SectionNode, Template, VariableNode } from './ast.js';
import { describeOrigin, problemAt, TemplateFault, type Located } from './fault.js';
import { Includes } from './includes.js';
import type { Name } from './names.js';
import type { Parse } from './parse.js';
import type { Frame, Scope } from './scope.js';
import { tooDeep } from './skeleton.js';
import { holdsRoundedInteger, isText, isTruthy, Slot, TemplateText } from './values.js';

export interface PartialSource {
  readonly text: string;
  readonly syntax: Syntax;
}

export interface RenderSettings {
  readonly parse: Parse;
  readonly passages: Passages;
  readonly scope: Scope;
  readonly onMissing: OnMissing;
  readonly singleBraces: boolean;
  /** The partial, or why it must not be passed over, or undefined if `onMissing` decides. */
  readonly findPartial: (name: string) => PartialSource | { refusal: string } | undefined;
  readonly warnings: Warnings;
}

/** The text being rendered. */
interface Unit extends Located {
  readonly source: Source;
  /** Text from the state may have a user's words in it by mistake, so it may not reveal partials or whole objects. */
  readonly fromState: boolean;
}

type Parsed = readonly [Unit, Template];

const EMPTY = uncutPassage('');
const NAME_LENGTH_PER_STEP = 128;

/** Turns templates into segments. Inserted text is never read again, so no value can act as a template. */
export class Renderer {
  #out: Segment[] = [];
  #depth = 0;
  #steps = 0;
  #length = 0;
  #partials: Includes<Parsed> | undefined;
  #stateTexts: Includes<Parsed> | undefined;

  constructor(private readonly settings: RenderSettings) {}

  /** Adds the segments to `out`, and returns the template. */
  render(text: string, syntax: Syntax, origin: TemplateOrigin, out: Segment[]): Template {
    this.#out = out;
    const source: Source = origin.kind === 'node' ? { kind: 'prompt' } : (origin as Source);
    const parsed = this.#parse({ text, origin, source, indent: 0, fromState: false }, syntax);
    this.#unit(parsed, undefined);
    return parsed[1];
  }

  #parse(unit: Unit, syntax: Syntax): Parsed {
    return [unit, this.settings.parse(unit, syntax)];
  }

  #unit([unit, template]: Parsed, frame: Frame | undefined): void {
    try {
      this.#nodes(template.nodes, unit, frame);
    } catch (error) {
      throw error instanceof TemplateFault ? problemAt(unit, error) : error;
    }
  }

  #nodes(nodes: readonly Node[], unit: Unit, frame: Frame | undefined): void {
    for (const node of nodes) {
      this.#step(node.offset);
      switch (node.type) {
        case 'text':
          this.#emit(node.passage, unit.source, node.offset);
          break;
        case 'placeholder':
          this.#out.push({ ...segment(EMPTY, unit.source), placeholder: node.name });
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
    const { passages, scope, singleBraces, warnings } = this.settings;
    const { name, form, offset } = node;
    if (form === 'single' && !singleBraces) return this.#emit(passages.of(node.written), unit.source, offset);

    const value = this.#lookUp(name, frame, offset);
    if (value instanceof TemplateText) {
      if (value.text.length > LIMITS.textLength) throw textTooLarge(`state.${value.key}`);
      return this.#include(value.key, { text: value.text, syntax: 'template' }, '', true, offset, frame);
    }
    if (value instanceof Slot) {
      return this.#emit(passages.recurring(value.toJSON()), { kind: 'slot', name: value.name }, offset);
    }

    const source: Source = { kind: 'value', name: shortened(name.text) };
    if (value != null) return this.#emit(passages.of(print(value, node, unit)), source, offset, form !== 'verbatim');

    if (form === 'single') {
      const message = `${quote(node.written)} in ${describeOrigin(unit.origin)} has no value and stays as written.`;
      warnings.add('unresolved_variable', `${message} Add it to state, or send singleBraces: false.`);
      return this.#emit(passages.of(node.written), unit.source, offset);
    }
    if (value === undefined && scope.isTemplateKey(name)) {
      return warnings.add(
        'unresolved_variable',
        `The template key ${quote(name.text)} is not in state, so it is empty.`,
      );
    }
    if (value === undefined && !name.text.startsWith('_')) {
      const isDot = name.path.length === 0;
      // To Mustache this is the whole state, which no onMissing excuses.
      if (isDot && unit.fromState) throw printsObject(node);
      const fix = isDot
        ? 'Only {{#name}} and {{#each name}} give it one.'
        : 'Add it to state or defaults, or set onMissing.';
      if (this.#keepMissing(node, unit, `${quote(node.written)} has no value. ${fix}`)) return;
    }
    // Empty now, but it may not be next time, so it still ends the cacheable prefix.
    this.#emit(EMPTY, source, offset);
  }

  /** Follows `onMissing`, and returns whether the directive was kept. */
  #keepMissing(node: VariableNode | PartialNode, unit: Unit, message: string): boolean {
    const { written, offset } = node;
    const { passages, onMissing } = this.settings;
    if (onMissing === 'error') {
      throw new TemplateFault(
        'missing_variable',
        message,
        offset,
        node.type === 'partial' ? { partial: node.name } : {},
      );
    }
    if (onMissing === 'keep') this.#emit(passages.of(written), unit.source, offset);
    return onMissing === 'keep';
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
    if (typeof value !== 'object' || isText(value)) {
      const where = describeOrigin(unit.origin);
      this.settings.warnings.add(
        'not_a_list',
        `{{#each}} in ${where} skips ${quote(name.text)}: send it as an array or object.`,
      );
      return false;
    }
    const items = value as Record<string | number, unknown>;
    const keys = Array.isArray(value) ? [...value.keys()] : Object.keys(items);
    spend(keys.length * COST.step);
    keys.forEach((key, index) => {
      this.#step(offset);
      const loop = { '@index': index, '@key': key, '@first': index === 0, '@last': index === keys.length - 1 };
      this.#nodes(body, unit, { value: items[key], parent, loop });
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
      this.#keepMissing(
        node,
        unit,
        `there is no partial ${quote(name)}. Send it in partials, or store a prompt of that name.`,
      );
    } else if ('refusal' in partial) {
      throw new TemplateFault('missing_variable', partial.refusal, offset, { partial: name });
    } else {
      this.#include(name, partial, indent, false, offset, frame);
    }
  }

  #include(
    name: string,
    partial: PartialSource,
    indent: string,
    fromState: boolean,
    offset: number,
    frame?: Frame,
  ): void {
    this.#enter(offset);
    const includes = fromState ? (this.#stateTexts ??= new Includes()) : (this.#partials ??= new Includes());
    const parsed = includes.get(name, partial.text, indent, offset, (text) => {
      const origin = { kind: 'partial', name } as const;
      const source = { ...origin, name: shortened(name) };
      return this.#parse({ text, origin, source, indent: indent.length, fromState }, partial.syntax);
    });
    this.#unit(parsed, frame);
    this.#depth--;
  }

  #lookUp(name: Name, frame: Frame | undefined, offset: number): unknown {
    this.#stepThrough(name.text.length, offset);
    return this.settings.scope.lookUp(name, frame);
  }

  #emit(passage: Passage, source: Source, offset: number, guarded = false): void {
    this.#length += passage.text.length;
    if (this.#length > LIMITS.outputLength) throw tooMuchOutput(offset);
    spend(passage.text.length * COST.readCharacter);
    this.#out.push(segment(passage, source, guarded));
  }

  #enter(offset: number): void {
    if (++this.#depth > LIMITS.nesting) throw tooDeep(offset);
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

/** `explain` repeats a source's name for each segment, and a variable's name may be as long as its template. */
function shortened(name: string): string {
  return name.length > LIMITS.nameLength ? `${name.slice(0, LIMITS.nameLength - 1).toWellFormed()}…` : name;
}

function print(value: unknown, node: VariableNode, unit: Unit): string {
  if (typeof value === 'string') return value;
  if (typeof value === 'object' && unit.fromState) throw printsObject(node);
  const { written, offset } = node;
  if (holdsRoundedInteger(value)) {
    const message = `${quote(written)} holds an integer past 2^53, which JSON parsing has rounded. Send it as a string.`;
    throw new TemplateFault('unsafe_integer', message, offset);
  }
  return JSON.stringify(value);
}

function printsObject({ written, offset }: VariableNode): TemplateFault {
  const message = `text from state may not print an object or array, as ${quote(written)} does. Name its fields.`;
  return new TemplateFault('template_syntax', message, offset);
}

function tooMuchOutput(offset: number): TemplateFault {
  const limit = LIMITS.outputLength.toLocaleString('en');
  return new TemplateFault('limit_exceeded', `the output grows past ${limit} characters. Render less.`, offset);
}
