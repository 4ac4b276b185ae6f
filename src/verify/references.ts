import type { CodeKeywordDefinition, KeywordCxt } from 'ajv';
import type { Ajv2020 } from 'ajv/dist/2020.js';
import { ajv, ajvCompiler } from './libraries.js';

/** Watches the references of one schema, which are the only way for it to run long or for ever. */
export class References {
  /** From each schema to those that it applies to the very same value. */
  readonly #inPlace = new Map<unknown, unknown[]>();

  /** `onFollow` is called each time that a validator follows a reference, with the errors that it holds by then. */
  constructor(instance: Ajv2020, onFollow: (errors: number) => void) {
    const { _ } = ajv();
    const plain = instance.getKeyword('$ref') as CodeKeywordDefinition;
    const dynamic = instance.getKeyword('$dynamicRef') as CodeKeywordDefinition;
    const code = (context: KeywordCxt): void => {
      const { gen, keyword, it } = context;
      const [ref, { root }] = [context.schema as string, it.schemaEnv];
      gen.code(_`${gen.scopeValue('func', { ref: onFollow })}(errors)`);
      // Ajv sends every other $dynamicRef to the schema that it is in, where the standard reads it as a $ref.
      const isDynamic = keyword === '$dynamicRef' && root.dynamicAnchors[ref.slice(1)] === true;
      (isDynamic ? dynamic : plain).code(context);
      if (it.dataLevel > 0) return;
      const isRoot = isDynamic || (/^#\/?$/.test(ref) && it.baseId === root.baseId);
      const target = isRoot ? root : ajvCompiler().resolveRef.call(instance, root, it.baseId, ref);
      if (target instanceof ajvCompiler().SchemaEnv) this.#add(it.schemaEnv.schema, target.schema);
    };
    for (const keyword of ['$ref', '$dynamicRef']) {
      instance.removeKeyword(keyword).addKeyword({ keyword, schemaType: 'string', before: 'type', code });
    }
  }

  /** Whether, in what was compiled, references come full circle without moving into a property or an item. */
  get loop(): boolean {
    const finished = new Map<unknown, boolean>();
    const loops = (schema: unknown): boolean => {
      if (finished.has(schema)) return !finished.get(schema);
      finished.set(schema, false);
      if (this.#inPlace.get(schema)?.some(loops)) return true;
      finished.set(schema, true);
      return false;
    };
    return [...this.#inPlace.keys()].some(loops);
  }

  #add(from: unknown, to: unknown): void {
    if (!this.#inPlace.get(from)?.push(to)) this.#inPlace.set(from, [to]);
  }
}
