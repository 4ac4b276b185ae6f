import { parse } from 'node:path';
import { picoschema } from 'dotprompt';
import { messageOf } from '../../src/problem.js';
import { quote } from '../../src/quote.js';
import { fileFailure, type Place } from '../failure.js';
import { dotpromptCall } from './dotprompt-call.js';
import { entriesOf } from './dotprompt-messages.js';
import type { Draft } from './draft.js';
import { FrontMatter, splitPromptFile } from './front-matter.js';
import { HandlebarsReader } from './handlebars-reader.js';
import { scopeOf } from './handlebars-scope.js';
import { parseHandlebars, readPromptFile } from './handlebars-source.js';
import { shapeOf, type Shape } from './input-shape.js';
import { InputUse } from './input-use.js';
import { isPartialName, Partials } from './partials.js';
import type { Report } from './report.js';

export async function readDotprompts(paths: readonly string[], report: Report): Promise<Draft[]> {
  const partials = new Partials(paths.filter(isPartialName), report);
  const drafts: Draft[] = [];
  for (const path of paths.filter((each) => !isPartialName(each))) {
    const draft = await report.attempt(() => readDotprompt(path, partials, report));
    if (draft) drafts.push(draft);
  }
  if (paths[0] && paths.every(isPartialName))
    report.refuse({ file: paths[0] }, 'Only partials are given. Add the prompts that include them.');
  await partials.reportUnused();
  return drafts;
}

async function readDotprompt(path: string, partials: Partials, report: Report): Promise<Draft> {
  const file = await readPromptFile(path, report);
  if (file.text.trim() === '') throw fileFailure({ file: path }, 'This is empty. Leave it out.');
  const { fields, placeOf, template } = splitPromptFile(file);
  const front = report.checked(FrontMatter, fields, placeOf) ?? {};
  // As in Genkit, the file gives the name, and a variant is a prompt of its own.
  const name = parse(path).name;
  for (const key of Object.keys(front)) {
    if (!Object.hasOwn(FrontMatter.shape, key) && !(key === 'name' && front.name === name))
      report.leaveOut(placeOf(key), key);
  }
  const { schema, default: defaults, ...others } = front.input ?? {};
  for (const key of Object.keys(others)) report.leaveOut(placeOf('input', key), `input.${key}`);
  const call = await dotpromptCall(front, placeOf, report);

  const shape = await inputShape(schema, placeOf('input', 'schema'), report);
  const input = new InputUse(defaults ?? {}, shape.properties !== undefined);
  const reader = new HandlebarsReader(input, (partial) => partials.find(partial, path), report);
  const source = parseHandlebars(file, template);
  const parts = await reader.read(source, scopeOf(shape));
  const place = { file: path, line: 1, column: 1 };
  const [first] = source.program.body;
  const entries = entriesOf(parts, first ? source.placeOf(first) : place, report);
  return { name, place, description: front.description ?? undefined, entries, call, ...input.finish(report) };
}

async function inputShape(schema: unknown, place: Place, report: Report): Promise<Shape> {
  if (schema) report.leaveOut(place, 'input.schema', "promptc checks no input's type.");
  const schemaResolver = (name: string): Shape =>
    report.differs(place, `The schema ${quote(name)} is only in your code, so its fields count as optional.`) ?? {};
  try {
    return shapeOf(await picoschema(schema, { schemaResolver }));
  } catch (error) {
    return report.refuse(place, `${messageOf(error)}. Write the schema as Picoschema or JSON Schema.`) ?? {};
  }
}
