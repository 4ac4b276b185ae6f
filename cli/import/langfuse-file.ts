import { z } from 'zod';
import { isJsonObject } from '../../schemas/json.js';
import type { Position } from '../../src/compiler/template/position.js';
import type { FieldPath } from '../../src/problem.js';
import { quote } from '../../src/quote.js';
import { Failure, fileFailure, type Place } from '../failure.js';
import { parseData, type DataFile } from '../input/data-file.js';
import { readTextFile, type TextFile } from '../input/text-file.js';
import type { Report } from './report.js';

const LangfusePrompt = z.looseObject({
  name: z.string(),
  version: z.int().default(1),
  prompt: z.union([z.string(), z.array(z.record(z.string(), z.unknown()))], 'expected text, or a list of messages'),
  config: z.unknown().optional(),
  labels: z.array(z.string()).nullish(),
  tags: z.array(z.string()).nullish(),
  commitMessage: z.string().nullish(),
  resolutionGraph: z.unknown().optional(),
});

/** One version of a prompt. */
export interface Version {
  readonly body: z.infer<typeof LangfusePrompt>;
  readonly placeOf: (field: FieldPath, position?: Position) => Place;
}

/** A file holds one prompt, a list of them, or a page with that list as its `data`. */
export async function readVersions(path: string, report: Report): Promise<Version[]> {
  const file = await readTextFile(path);
  if (!/^\s*[[{]/.test(file.text)) {
    throw fileFailure(
      { file: file.name },
      "This is not Langfuse's JSON. The name of a Dotprompt file ends in .prompt.",
    );
  }
  const { value, placeOf: placeInFile } = /^\s*\[/.test(file.text) ? parseList(file) : parseData(file, true);
  const items: [unknown, FieldPath][] = Array.isArray(value.data)
    ? value.data.map((item, index) => [item, ['data', index]])
    : [[value, []]];
  if (items.length === 0) throw fileFailure(placeInFile(['data']), 'This list holds no prompt.');
  return items.flatMap(([item, root]) => {
    const placeOf: Version['placeOf'] = (field, position) => placeInFile([...root, ...field], position);
    if (isJsonObject(item) && 'versions' in item && !('prompt' in item)) {
      const advice = 'Fetch each one from /api/public/v2/prompts/NAME.';
      throw fileFailure(placeOf([]), `This is Langfuse's list of prompts, which lacks their text. ${advice}`);
    }
    if (isJsonObject(item) && typeof item.message === 'string' && !('prompt' in item)) {
      throw fileFailure(
        placeOf([]),
        `Langfuse answered with an error, ${quote(item.message)}. Fetch the prompt again.`,
      );
    }
    const body = report.checked(LangfusePrompt, item, (...field) => placeOf(field));
    return body ? [{ body, placeOf }] : [];
  });
}

/** `parseData` takes only an object, so the list is put into one, which has a line to itself. */
function parseList({ name, text }: TextFile): DataFile {
  const inFile = (place: Place): Place => (place.line ? { ...place, line: Math.max(place.line - 1, 1) } : place);
  try {
    const page = parseData({ name, text: `{"data":\n${text}}` }, true);
    return { ...page, placeOf: (...spot) => inFile(page.placeOf(...spot)) };
  } catch (error) {
    throw error instanceof Failure && error.place ? fileFailure(inFile(error.place), error.message) : error;
  }
}
