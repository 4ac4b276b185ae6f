// Handlebars looks a name up in one context, and promptc in every loop from the inside out. This finds names that agree.
import { readName, readPlaceholder } from '../../src/compiler/template/names.js';
import { quote } from '../../src/quote.js';
import { fieldOf, isListKey, isNullable, itemOf, neverHas, typeOf, type Shape } from './input-shape.js';
import { inputName } from './pieces.js';

/** Its message is for the user. The reader adds the place. */
export class Unconvertible extends Error {}

/** A value of the input: where it is, from the item of a loop or, in loop 0, from the top. */
export interface Ref {
  readonly loop: number;
  readonly path: readonly string[];
  readonly shape: Shape;
  /** If this many steps of the path lead to a value, so do the rest. */
  readonly uncertain: number;
}

export interface Literal {
  readonly literal: unknown;
}

/** A partial's arguments hide the fields of its context. */
export interface Context {
  readonly ref: Ref;
  readonly given?: ReadonlyMap<string, Ref | Literal>;
}

export interface Scope {
  /** The input, and then the item of each loop around here. */
  readonly loops: readonly Shape[];
  /** As far out as `../` reaches, the innermost first. */
  readonly contexts: readonly [Context, ...Context[]];
  readonly blockParams: ReadonlyMap<string, Ref>;
  /** Those that a section around here has found true. */
  readonly tested: readonly Ref[];
}

const LOOP_SHAPES = new Map<string, Shape>([
  ['index', { type: 'integer' }],
  ['key', { type: 'string' }],
  ['first', { type: 'boolean' }],
  ['last', { type: 'boolean' }],
]);

const topOf = (loop: number, shape: Shape): Ref => ({ loop, path: [], shape, uncertain: 0 });
const loopValue = (loop: number, name: string, shape: Shape): Ref => ({ ...topOf(loop, shape), path: [`@${name}`] });

export function scopeOf(input: Shape): Scope {
  return { loops: [input], contexts: [{ ref: topOf(0, input) }], blockParams: new Map(), tested: [] };
}

export function withContext(scope: Scope, ref: Ref, params: readonly string[] = [], values = [ref]): Scope {
  const named = values.slice(0, params.length).map((value, index) => [params[index] as string, value] as const);
  // Handlebars takes a step for `../` only where the context changes.
  const contexts = ref === scope.contexts[0].ref ? scope.contexts : ([{ ref }, ...scope.contexts] as const);
  return { ...scope, contexts, blockParams: new Map([...scope.blockParams, ...named]) };
}

export function inLoop(scope: Scope, list: Ref, params?: readonly string[]): Scope {
  const item = topOf(scope.loops.length, itemOf(list.shape));
  const key = loopValue(item.loop, 'key', { type: 'string' });
  return withContext({ ...scope, loops: [...scope.loops, item.shape] }, item, params, [item, key]);
}

/** Written as `this.name` or `./name`, a name is no helper and no block parameter. */
export function isPlain({ original, data, depth }: hbs.AST.PathExpression): boolean {
  return !data && depth === 0 && !/^\.|^this\b/.test(original);
}

export function resolve(expression: hbs.AST.Expression, scope: Scope): Ref | Literal {
  if (expression.type === 'SubExpression') {
    throw new Unconvertible('A template cannot call a helper in brackets. Work out the value in the input.');
  }
  if (expression.type !== 'PathExpression') return { literal: (expression as { value?: unknown }).value };
  const path = expression as hbs.AST.PathExpression;
  const [head = '', ...rest] = path.parts;
  if (path.data) return resolveData(path, scope);
  const param = isPlain(path) && scope.blockParams.get(head);
  if (param) return rest.reduce(step, param);
  const context = scope.contexts[path.depth];
  if (!context)
    throw new Unconvertible(`${quote(path.original)} leads out of the input or the partial. Remove a "../".`);
  if (context.given && path.parts.length === 0) {
    throw new Unconvertible(
      'In a partial with named arguments, `this` is a mix of them and its context. Name a field.',
    );
  }
  const given = context.given?.get(head);
  if (!given) return path.parts.reduce(step, context.ref);
  if (!('literal' in given)) return rest.reduce(step, given);
  if (rest.length > 0) throw new Unconvertible(`${quote(head)} is a constant here, and has no fields. Pass an input.`);
  return given;
}

function resolveData({ parts: [head = '', ...rest], depth, original }: hbs.AST.PathExpression, { loops }: Scope): Ref {
  if (head === 'root') return rest.reduce(step, topOf(0, loops[0] as Shape));
  const shape = LOOP_SHAPES.get(head);
  if (!shape) {
    throw new Unconvertible(
      `${quote(original)} reads Genkit's context, which promptc lacks. Make it an input, without the @.`,
    );
  }
  if (depth > 0 || rest.length > 0 || loops.length === 1) {
    throw new Unconvertible(`${quote(original)} is not of the innermost loop. Put that value into the items.`);
  }
  return loopValue(loops.length - 1, head, shape);
}

function step(ref: Ref, key: string): Ref {
  if (readName(key)?.path.length !== 1 || /[@:]/.test(key)) {
    throw new Unconvertible(`${quote(key)} is no name in promptc. Rename it with letters, digits, "_" and "-".`);
  }
  if (typeOf(ref.shape) === 'string' && isListKey(key)) {
    throw new Unconvertible(`promptc cannot read the ${quote(key)} of a text. Send that as an input of its own.`);
  }
  const { shape, isRequired } = fieldOf(ref.shape, key);
  const path = [...ref.path, key];
  return { loop: ref.loop, path, shape, uncertain: isRequired && !isNullable(ref.shape) ? ref.uncertain : path.length };
}

export function mayBeMissing({ loop, path, uncertain }: Ref, { tested }: Scope): boolean {
  const implies = (other: Ref): boolean =>
    other.loop === loop && path.slice(0, uncertain).every((key, index) => key === other.path[index]);
  return uncertain > 0 && !tested.some(implies);
}

/** The name by which promptc finds this value from here, and no other. */
export function nameOf({ loop, path }: Ref, { loops }: Scope): string {
  const [head, name] = [path[0], path.join('.')];
  const inner = loops.slice(loop + 1);
  if (loop > 0 && inner.length === 0) return head?.startsWith('@') ? name : ['this', ...path].join('.');
  if (head === undefined && loop === 0)
    throw new Unconvertible('promptc has no name for the whole input. Name a field.');
  if (head === undefined || head.startsWith('@')) {
    throw new Unconvertible("An inner loop cannot name an outer loop's item or index. Name a field of the item.");
  }
  const isCertain = loop === 0 || fieldOf(loops[loop] as Shape, head).isRequired;
  if (!isCertain || !inner.every((item) => neverHas(item, head))) {
    throw new Unconvertible(
      `promptc looks for ${quote(head)} in each loop, from the inside out. ` +
        "Declare the lists in input.schema, with that name only outside the inner loop, and required if it is an item's.",
    );
  }
  const found = loop === 0 ? inputName(path, inner.length > 0) : head !== 'this' && !readPlaceholder(name) && name;
  if (!found) throw new Unconvertible(`${quote(name)} has a meaning of its own in promptc. Rename the input.`);
  return found;
}
