import type { Prompt } from '../../schemas/documents.js';
import type { JsonObject } from '../../schemas/json.js';
import { descend } from '../../src/compiler/template/values.js';
import { quote } from '../../src/quote.js';
import type { Place } from '../failure.js';
import { mayBeMissing, nameOf, Unconvertible, type Ref, type Scope } from './handlebars-scope.js';
import { isListKey, typeOf } from './input-shape.js';
import type { Report } from './report.js';

/** What only a request's values can bring out, so that an import can name it but not rule it out. */
const CAVEATS = {
  truth: 'The texts "0" and "false" are false here, and true in Dotprompt',
  untyped: 'A list or an object prints as JSON here. Declare its type in input.schema to import it exactly',
  length: 'Only a list has a length and numbered items here, and in Dotprompt a text does too',
  json: 'Where the value is missing, Dotprompt\'s {{json}} prints "undefined", and promptc does not',
  defaults: 'A missing or null input gets its default here, while Genkit for JavaScript leaves it empty',
  missing: 'onMissing is "empty", so no missing input is an error. For a strict prompt, input.schema must require',
};

/** Follows how a template reads its input, to keep the required names strict and the others optional. */
export class InputUse {
  readonly #optional = new Set<string>();
  readonly #caveats = new Map<keyof typeof CAVEATS, { place: Place; names: Set<string> }>();

  constructor(
    private readonly defaults: JsonObject,
    private readonly hasSchema: boolean,
  ) {}

  /** Each of these three returns the name to write. */
  reads(ref: Ref, scope: Scope, place: Place): string {
    const name = nameOf(ref, scope);
    if (this.#hasDefault(ref) && ref.uncertain > 1) {
      throw new Unconvertible(
        `promptc would fill ${quote(name)} from input.default also where the input has the rest of that object. ` +
          'Require the field in input.schema, or take it out of the default.',
      );
    }
    if (isListKey(ref.path.at(-1) ?? '') && typeOf(ref.shape) === undefined) this.#caveat('length', name, place);
    if (this.#hasDefault(ref)) this.#caveat('defaults', name, place);
    return name;
  }

  tests(ref: Ref, scope: Scope, place: Place): string {
    const name = this.reads(ref, scope, place);
    if ((typeOf(ref.shape) ?? 'string') === 'string') this.#caveat('truth', name, place);
    return name;
  }

  prints(ref: Ref, scope: Scope, place: Place, json: boolean): string {
    const name = this.reads(ref, scope, place);
    if (!json && typeOf(ref.shape) === undefined) this.#caveat('untyped', name, place);
    if (!mayBeMissing(ref, scope) || this.#hasDefault(ref)) return name;
    if (json) this.#caveat('json', name, place);
    // A default inside an object would make that object true, and the items of a loop have none.
    if (this.hasSchema && ref.loop === 0 && ref.path.length === 1) this.#optional.add(ref.path.join());
    else this.#caveat('missing', name, place);
    return name;
  }

  finish(report: Report): Pick<Prompt, 'defaults' | 'onMissing'> {
    for (const [kind, { place, names }] of this.#caveats)
      report.differs(place, `${CAVEATS[kind]}: ${[...names].join(', ')}.`);
    const defaults = { ...Object.fromEntries([...this.#optional].map((name) => [name, null])), ...this.defaults };
    return {
      defaults: Object.keys(defaults).length > 0 ? defaults : undefined,
      onMissing: this.#caveats.has('missing') ? 'empty' : undefined,
    };
  }

  #hasDefault({ loop, path }: Ref): boolean {
    return loop === 0 && descend(this.defaults, path) != null;
  }

  #caveat(kind: keyof typeof CAVEATS, name: string, place: Place): void {
    const caveat = this.#caveats.get(kind) ?? { place, names: new Set() };
    this.#caveats.set(kind, caveat);
    caveat.names.add(name);
  }
}
