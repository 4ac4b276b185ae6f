import { quote } from '../../src/quote.js';
import type { Place } from '../failure.js';
import { ROLES, type Message } from './draft.js';
import { inLoop, isPlain, resolve, Unconvertible, withContext, type Ref, type Scope } from './handlebars-scope.js';
import type { Source } from './handlebars-source.js';
import { isScalar, itemOf, typeOf } from './input-shape.js';
import type { InputUse } from './input-use.js';
import type { Piece } from './pieces.js';
import type { Report } from './report.js';

/** Where a message or the history begins. */
export interface Marker {
  readonly kind: 'marker';
  readonly role: Message['role'] | 'history';
  readonly place: Place;
}

export type Part = Piece | Marker;

/** `sources` are the partials that lead here, the innermost first, and then the prompt. */
interface Position extends Scope {
  readonly sources: readonly [Source, ...Source[]];
}

const COMPARES = 'A promptc template tests one name. Send a flag and use {{#if}}, or add a phase after the import.';
const ADVICE = new Map([
  ['ifEquals', COMPARES],
  ['unlessEquals', COMPARES],
  ['media', 'A promptc template gives only text. Remove it, and send the file in messages.'],
  ['section', 'Genkit fills it, and promptc would not. Put a variable in its place.'],
]);
const HELPERS = new Set([...ADVICE.keys(), 'role', 'history', 'json', 'if', 'unless', 'each', 'with', 'lookup', 'log']);
const BLOCK_BY_TYPE = new Map<unknown, string>([
  ['boolean', 'if'],
  ['array', 'each'],
  ['object', 'with'],
]);

export function isMarker(part: Part): part is Marker {
  return typeof part !== 'string' && part.kind === 'marker';
}

/** Turns Dotprompt's Handlebars into pieces that print the same, with its partials written out. */
export class HandlebarsReader {
  constructor(
    private readonly input: InputUse,
    private readonly findPartial: (name: string) => Promise<Source>,
    private readonly report: Report,
  ) {}

  read(source: Source, scope: Scope): Promise<Part[]> {
    return this.#program(source.program, { ...scope, sources: [source] });
  }

  async #program(program: hbs.AST.Program | undefined, at: Position): Promise<Part[]> {
    const parts: Part[][] = [];
    for (const node of program?.body ?? []) {
      const place = at.sources[0].placeOf(node);
      try {
        parts.push((await this.report.attempt(async () => this.#statement(node, at, place))) ?? []);
      } catch (error) {
        if (!(error instanceof Unconvertible)) throw error;
        this.report.refuse(place, error.message);
      }
    }
    return parts.flat();
  }

  #statement(node: hbs.AST.Statement, at: Position, place: Place): Part[] | Promise<Part[]> {
    switch (node.type) {
      case 'CommentStatement':
        return this.report.leaveOut(place, 'a comment') ?? [];
      case 'ContentStatement': {
        const { value } = node as hbs.AST.ContentStatement;
        if (!value.includes('<<<dotprompt:')) return [value];
        throw new Unconvertible(
          'Dotprompt reads "<<<dotprompt:" in this text as a marker. Use {{role}} or {{history}}.',
        );
      }
      case 'MustacheStatement':
        return this.#mustache(node as hbs.AST.MustacheStatement, at, place);
      case 'BlockStatement':
        return this.#block(node as hbs.AST.BlockStatement, at, place);
      case 'PartialStatement':
        return this.#partial(node as hbs.AST.PartialStatement, at);
      default:
        throw new Unconvertible('promptc has no partial blocks or decorators. Use a plain {{> partial}}.');
    }
  }

  #mustache(node: hbs.AST.MustacheStatement, at: Position, place: Place): Part[] {
    const helper = helperOf(node, at);
    if (helper === undefined) return this.#value(node.path, at, place);
    if (helper === 'history') return [{ kind: 'marker', role: 'history', place }];
    if (helper !== 'role' && helper !== 'json') throw unknownHelper(helper);
    const value = resolve(argumentOf(node, helper), at);
    if (helper === 'role') {
      const role = 'literal' in value && ROLES.get(value.literal);
      if (role) return [{ kind: 'marker', role, place }];
      throw new Unconvertible('Give the role as "system", "user" or "model". Send any other messages as the history.');
    }
    const indent = node.hash?.pairs.find(({ key }) => key === 'indent');
    if ('literal' in value) return [String(JSON.stringify(value.literal))];
    if (indent && (indent.value as { value?: unknown }).value !== 0 && !isScalar(value.shape)) {
      throw new Unconvertible(
        'promptc prints JSON on one line. Remove the indent, or send the indented text as an input.',
      );
    }
    return [{ kind: 'value', name: this.input.prints(value, at, place, true), json: true }];
  }

  #value(path: hbs.AST.Expression, at: Position, place: Place): Piece[] {
    const value = resolve(path, at);
    if ('literal' in value) return [String((value.literal as string | undefined) ?? '')];
    const type = typeOf(value.shape);
    if (type === 'array' && isScalar(itemOf(value.shape))) {
      const comma: Piece = { kind: 'unless', name: '@last', body: [','], otherwise: [] };
      const body: Piece[] = [{ kind: 'value', name: 'this' }, comma];
      return [{ kind: 'each', name: this.input.reads(value, at, place), body, otherwise: [] }];
    }
    if (type === 'array' || type === 'object') {
      throw new Unconvertible(
        'Dotprompt prints an object as "[object Object]". Use {{json name}}, or name its fields.',
      );
    }
    return [{ kind: 'value', name: this.input.prints(value, at, place, false) }];
  }

  async #block(node: hbs.AST.BlockStatement, at: Position, place: Place): Promise<Part[]> {
    const { program, inverse } = node;
    const helper = helperOf(node, at);
    if (helper !== undefined && !['if', 'unless', 'each', 'with'].includes(helper)) {
      // Its branches may have faults of their own.
      if (ADVICE.get(helper) === COMPARES) for (const branch of [program, inverse]) await this.#program(branch, at);
      throw unknownHelper(helper);
    }
    if (node.hash) throw new Unconvertible('A promptc section takes no options. Send a flag, and test that.');
    const value = resolve(helper ? argumentOf(node, helper) : node.path, at);
    if ('literal' in value) {
      if (helper !== 'if' && helper !== 'unless') throw new Unconvertible('This block needs an input, not a constant.');
      return this.#program(Boolean(value.literal) === (helper === 'if') ? program : inverse, at);
    }
    const kind = helper ?? BLOCK_BY_TYPE.get(typeOf(value.shape));
    if (!kind || (kind === 'with' && /number|integer/.test(String(typeOf(value.shape))))) {
      throw new Unconvertible('What this block does depends on the type of its value. Use {{#if}} or {{#each}}.');
    }
    const name = kind === 'each' ? this.input.reads(value, at, place) : this.input.tests(value, at, place);
    const whereTrue = { ...at, tested: [...at.tested, value] };
    const enter = kind === 'each' ? inLoop : kind === 'with' ? withContext : undefined;
    const inside = kind === 'unless' ? at : { ...whereTrue, ...enter?.(whereTrue, value, program?.blockParams) };
    const body = await this.#branch(program, inside);
    const otherwise = await this.#branch(inverse, kind === 'unless' ? whereTrue : at);
    return [{ kind: kind === 'each' || kind === 'unless' ? kind : 'if', name, body, otherwise }];
  }

  async #branch(program: hbs.AST.Program | undefined, at: Position): Promise<Piece[]> {
    const parts = await this.#program(program, at);
    for (const { place } of parts.filter(isMarker)) {
      this.report.refuse(
        place,
        'A message cannot begin inside a block. Put the block inside the message: one that renders blank is left out.',
      );
    }
    return parts.filter((part): part is Piece => !isMarker(part));
  }

  async #partial({ name, params, hash, indent }: hbs.AST.PartialStatement, at: Position): Promise<Part[]> {
    if (name.type === 'SubExpression') throw new Unconvertible('A partial must be named. Choose one with {{#if}}.');
    const source = await this.findPartial(String(name.original));
    if (at.sources.includes(source))
      throw new Unconvertible('This partial includes itself. Flatten the input to a list.');
    const context = params[0] ? { ref: contextOf(params[0], at) } : at.contexts[0];
    const named = hash?.pairs.map(({ key, value }) => [key, resolve(value, at)] as const);
    const parts = await this.#program(source.program, {
      ...at,
      contexts: [named ? { ref: context.ref, given: new Map([...(context.given ?? []), ...named]) } : context],
      blockParams: new Map(),
      sources: [source, ...at.sources],
    });
    if (!indent) return parts;
    if (parts.every((part) => typeof part === 'string')) return [parts.join('').replace(/(?<=^|\n)(?=[^])/g, indent)];
    throw new Unconvertible(
      "Dotprompt indents all that this partial prints, its values' lines too. Move the indent into the partial.",
    );
  }
}

type Tag = hbs.AST.MustacheStatement | hbs.AST.BlockStatement;

/** A helper's name wins over an input's. */
function helperOf({ path, params, hash }: Tag, { blockParams }: Scope): string | undefined {
  if (path.type !== 'PathExpression')
    throw new Unconvertible('This tag starts with no name. Write one, without quotes.');
  const { original } = path as hbs.AST.PathExpression;
  const isHelper = isPlain(path as hbs.AST.PathExpression) && HELPERS.has(original) && !blockParams.has(original);
  return isHelper || params.length > 0 || hash ? original : undefined;
}

function argumentOf({ params: [first, second] }: Tag, helper: string): hbs.AST.Expression {
  if (first && !second) return first;
  throw new Unconvertible(
    `The helper ${quote(helper)} takes one argument. For an input of that name, write this.${helper}.`,
  );
}

function contextOf(expression: hbs.AST.Expression, scope: Scope): Ref {
  const value = resolve(expression, scope);
  if ('literal' in value) throw new Unconvertible('Give a constant to a partial by name, as in {{> card title="Hi"}}.');
  return value;
}

function unknownHelper(helper: string): Unconvertible {
  const advice = ADVICE.get(helper) ?? 'Work out its value in the input.';
  return new Unconvertible(`The helper ${quote(helper)} cannot be imported. ${advice}`);
}
