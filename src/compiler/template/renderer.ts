import type { Source } from '../../../schemas/compile-result.js';
import { LIMITS } from '../../../schemas/limits.js';
import type { TemplateOrigin } from '../../../schemas/problem.js';
import type { OnMissing, Syntax } from '../../../schemas/prompt-fields.js';
import { COST, spend } from '../../capacity/effort.js';
import { textTooLarge } from '../../input/validate.js';
import { quote } from '../../quote.js';
import { joinSegments, segment, type Segment } from '../segment.js';
import { uncutPassage, type Passage, type Passages } from '../tokens/passage.js';
import type { Warnings } from '../warnings.js';
import { withSystemMessage } from './active-instruction.js';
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
import { describeOrigin, problemAt, raise, TemplateFault, type Located } from './fault.js';
import { Includes } from './includes.js';
import { ACTIVE_INSTRUCTION, SYSTEM_MESSAGE, type Name } from './names.js';
import type { Parse } from './parse.js';
import { print, printsObject, tooMuchOutput } from './print.js';
import type { Frame, Scope } from './scope.js';
import { tooDeep } from './sections.js';
import { isText, isTruthy, Slot, TemplateText } from './values.js';
import { AS_PYTHON_TEXT, waysOutOf } from './ways-out.js';

export interface PartialSource {
  readonly text: string;
  readonly syntax: Syntax;
  readonly syntaxLeftOut: boolean;
}

export interface RenderSettings {
  readonly parse: Parse;
  readonly passages: Passages;
  readonly scope: Scope;
  readonly onMissing: OnMissing;
  readonly singleBraces: boolean | undefined;
  readonly syntaxLeftOut: boolean;
  /** The partial, or why it must not be passed over, or undefined if `onMissing` decides. */
  readonly findPartial: (name: string) => PartialSource | { refusal: string } | undefined;
  readonly warnings: Warnings;
}

/** The text being rendered. */
interface Unit extends Located, PartialSource {
  readonly source: Source;
  /** Text from the state may have a user's words in it by mistake, so it may not reveal partials or whole objects. */
  readonly fromState: boolean;
}

type Parsed = readonly [Unit, Template];

const EMPTY = uncutPassage('');
const SYSTEM_MESSAGE_NAME: Name = { text: SYSTEM_MESSAGE, path: [SYSTEM_MESSAGE] };
const NAME_LENGTH_PER_STEP = 128;

/** Turns templates into segments. Inserted text is never read again, so no value can act as a template. */
export class Renderer {
  #out: Segment[] = [];
  /** Those of the templates that are being rendered, the innermost last. */
  readonly #sightings: Sighting[] = [];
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
      for (const fault of ambiguities(template, this.#sightings.splice(outside), leftOut)) raise(fault);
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
    const { passages, scope, singleBraces } = this.settings;
    const { name, single, json, offset } = node;
    if (single && singleBraces === false) return this.#emitAsWritten(node, unit);

    const value = this.#lookUp(name, frame, offset);
    if (single) this.#sightings.push({ node, single, hasValue: value != null });
    if (!printsValue(node, singleBraces)) return this.#emitAsWritten(node, unit);

    if (value instanceof TemplateText && !json) {
      if (value.text.length > LIMITS.textLength) throw textTooLarge(`state.${value.key}`);
      const syntaxLeftOut = this.settings.syntaxLeftOut;
      return this.#include(value.key, { text: value.text, syntax: 'template', syntaxLeftOut }, '', true, offset, frame);
    }
    if (value instanceof Slot && !json) {
      return this.#emit(passages.recurring(value.toJSON()), { kind: 'slot', name: value.name }, offset);
    }

    const source: Source = { kind: 'value', name: shortened(name.text) };
    if (value === undefined || (value === null && !json)) return this.#noValue(node, value, source, unit, frame);
    if (name.text === ACTIVE_INSTRUCTION && typeof value === 'string' && !scope.isShadowed(name, frame)) {
      return this.#activeInstruction(value, node, source, unit);
    }
    this.#emit(passages.of(print(value, node, unit.fromState)), source, offset, !node.verbatim);
  }

  #noValue(node: VariableNode, value: null | undefined, source: Source, unit: Unit, frame: Frame | undefined): void {
    const { scope, warnings } = this.settings;
    const { name, single, written, offset } = node;
    if (single?.inCode) return this.#emitAsWritten(node, unit);
    if (single && single.suffix !== 'optional') {
      const fix = scope.adviceOn(name, frame) ?? 'Add it to state, or send singleBraces: false.';
      const message = `${quote(written)} in ${describeOrigin(unit.origin)} has no value and stays as written. ${fix}`;
      warnings.add('unresolved_variable', message);
      return this.#emitAsWritten(node, unit);
    }
    const isMissing = value === undefined && !single;
    if (isMissing && scope.isTemplateKey(name)) {
      const message = `The template key ${quote(name.text)} is not in state, so it is empty.`;
      return warnings.add('unresolved_variable', message);
    }
    if (isMissing && !name.text.startsWith('_')) {
      // To Mustache this is the whole state, which no onMissing excuses.
      if (name.path.length === 0 && unit.fromState) throw printsObject(node);
      const cause = (): string =>
        `${quote(written)} has no value. ${scope.adviceOn(name, frame) ?? 'Add it to state or defaults, or set onMissing.'}`;
      if (this.#keepMissing(node, unit, cause)) return;
    }
    // Empty now, but it may not be next time, so it still ends the cacheable prefix.
    this.#emit(EMPTY, source, offset);
  }

  #activeInstruction(text: string, node: VariableNode, source: Source, { fromState }: Unit): void {
    const { passages, scope } = this.settings;
    const { offset, json, verbatim } = node;
    const message = (): string =>
      print(scope.lookUp(SYSTEM_MESSAGE_NAME, undefined), { ...node, json: false }, fromState);
    const parts = withSystemMessage(text, message, passages, offset);
    if (json)
      return this.#emit(passages.of(JSON.stringify(joinSegments(parts, passages).text)), source, offset, !verbatim);
    for (const part of parts) {
      this.#emit(part.passage, part.guarded ? part.source : source, offset, part.guarded || !verbatim);
    }
  }

  /** Follows `onMissing`, and returns whether the directive was kept. */
  #keepMissing(node: VariableNode | PartialNode, unit: Unit, cause: () => string): boolean {
    const { onMissing } = this.settings;
    if (onMissing === 'error') {
      const waysOut = unit.syntax === 'python' ? AS_PYTHON_TEXT : waysOutOf(unit.text);
      const extras = node.type === 'partial' ? { partial: node.name } : {};
      throw new TemplateFault('missing_variable', `${cause()} ${waysOut}`, node.offset, extras);
    }
    if (onMissing === 'keep') this.#emitAsWritten(node, unit);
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
      const message = `{{#each}} needs a list, which ${quote(name.text)} is not. Send an array or object, or write {{#if}}.`;
      throw new TemplateFault('not_a_list', message, offset);
    }
    const items = value as Record<string | number, unknown>;
    const keys = Array.isArray(value) ? [...value.keys()] : Object.keys(items);
    spend(keys.length * COST.step);
    keys.forEach((key, index) => {
      this.#step(offset);
      const loop = { '@index': index, '@key': key, '@first': index === 0, '@last': index === keys.length - 1 };
      this.#nodes(body, unit, { value: items[key], parent, loop, items });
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

  #emitAsWritten({ written, offset }: VariableNode | PartialNode, { source }: Unit): void {
    this.#emit(this.settings.passages.of(written), source, offset);
  }

  #emit(passage: Passage, source: Source, offset: number, guarded = false): void {
    this.#length += passage.text.length;
    if (this.#length > LIMITS.outputLength) throw tooMuchOutput(offset);
    spend(passage.text.length * COST.readCharacter);
    this.#out.push(segment(passage, source, guarded));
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

/** `explain` repeats a source's name for each segment, and a variable's name may be as long as its template. */
function shortened(name: string): string {
  return name.length > LIMITS.nameLength ? `${name.slice(0, LIMITS.nameLength - 1).toWellFormed()}…` : name;
}
