// The rules that keep openapi.yaml readable for client generators. A Python client has tripped on each.
import { readFileSync } from 'node:fs';
import { Ajv2020 } from 'ajv/dist/2020.js';
import t from 'tap';
import { parse } from 'yaml';
import { plainSchema } from '../../src/server/plugins/plain-schemas.ts';

const { schemas } = parse(readFileSync(new URL('../../openapi.yaml', import.meta.url), 'utf8')).components;

const membersOf = (schema) => schema.anyOf ?? schema.oneOf ?? [];
const resolved = (schema) => (schema.$ref ? schemas[schema.$ref.split('/').at(-1)] : schema);
const capitalized = (name) => name[0].toUpperCase() + name.slice(1);

/** A schema and all that are written inside it, each with the name that a generator would give its class. */
function* within(schema, path, className) {
  yield { schema, path, className };
  for (const [name, field] of Object.entries(schema.properties ?? {})) {
    yield* within(field, `${path}.${name}`, capitalized(name));
  }
  for (const [index, member] of membersOf(schema).entries()) yield* within(member, `${path}|${index}`, className);
  if (schema.items) yield* within(schema.items, `${path}[]`, className.replace(/s$/, ''));
  if (typeof schema.additionalProperties === 'object')
    yield* within(schema.additionalProperties, `${path}.*`, className);
}

const everySchema = Object.entries(schemas).flatMap(([name, schema]) => [...within(schema, name, name)]);
const pathsWhere = (test) => everySchema.filter(({ schema }) => test(schema)).map(({ path }) => path);

await t.test('no class takes the name of another; if one does, give its schema an `id`', async (t) => {
  const unnamed = everySchema.filter(({ schema, path }) => (schema.properties || schema.enum) && !(path in schemas));
  const shapeOf = ({ schema }) => JSON.stringify(schema.properties ?? schema.enum);
  const clashes = (one) =>
    one.className in schemas ||
    unnamed.some((other) => other.className === one.className && shapeOf(other) !== shapeOf(one));
  t.strictSame(
    unnamed.filter(clashes).map(({ path }) => path),
    [],
  );
});

await t.test('no answer holds a union of objects that a client cannot tell apart', async (t) => {
  const signature = ({ required = [], properties }) => required.map((name) => [name, properties[name].const]).join();
  const isAmbiguous = (union) => {
    const objects = membersOf(union)
      .map(resolved)
      .filter(({ properties }) => properties);
    return new Set(objects.map(signature)).size < objects.length;
  };
  t.strictSame(pathsWhere(isAmbiguous), ['ProviderRequest']);
  t.strictSame(
    pathsWhere(({ $ref }) => $ref?.endsWith('/ProviderRequest')),
    [],
  );
});

await t.test('an object with named fields takes any others, or none', async (t) => {
  t.strictSame(
    pathsWhere(({ properties, additionalProperties }) => properties && typeof additionalProperties === 'object'),
    [],
  );
});

await t.test('a time is either parsed or matched, and one that is sent back stays text', async (t) => {
  t.strictSame(
    pathsWhere(({ format, pattern }) => format && pattern),
    [],
  );
  t.equal(schemas.Meta.properties.updatedAt.format, 'date-time');
  t.strictSame(Object.keys(schemas.HistoryEntry.properties.at).sort(), ['description', 'pattern', 'type']);
});

await t.test('unions are flat, and no member or item needs a class around it', async (t) => {
  const needsClass = (schema) =>
    ['minimum', 'maximum', 'minLength', 'maxLength', 'pattern', 'maxItems'].some((bound) => bound in schema);
  t.strictSame(
    pathsWhere((schema) => membersOf(schema).some((member) => member.anyOf || needsClass(member))),
    [],
  );
  t.strictSame(
    pathsWhere(({ items }) => items && needsClass(items)),
    [],
  );
});

await t.test('a field that may be null keeps its bounds, and its null', async (t) => {
  const ajv = new Ajv2020({ strict: false });
  const allowed = (member) => {
    const accepts = ajv.compile(plainSchema({ anyOf: [member, { type: 'null' }] }));
    return ['a', 'long', 1, null].filter((value) => accepts(value));
  };
  t.strictSame(allowed({ type: 'string', maxLength: 1 }), ['a', null]);
  t.strictSame(allowed({ type: 'string', enum: ['a'] }), ['a', null]);
  t.strictSame(allowed({ type: 'integer', const: 1 }), [1, null]);
  t.strictSame(allowed({ anyOf: [{ type: 'integer' }, { const: 'a' }] }), ['a', 1, null]);
});
