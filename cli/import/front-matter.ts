import { Dotprompt } from 'dotprompt';
import { z } from 'zod';
import { positionsIn } from '../../src/compiler/template/position.js';
import { fileFailure } from '../failure.js';
import { parseData } from '../input/data-file.js';
import type { TextFile } from '../input/text-file.js';
import type { PlaceOf } from './report.js';

const Fields = z.record(z.string(), z.unknown());

export const FrontMatter = z.looseObject({
  description: z.string().nullish(),
  model: z.string().nullish(),
  config: Fields.nullish(),
  input: z.looseObject({ schema: z.unknown().optional(), default: Fields.nullish() }).nullish(),
  output: z.looseObject({ schema: z.unknown().optional(), format: z.string().nullish() }).nullish(),
  tools: z.array(z.string()).nullish(),
  toolDefs: z.array(z.looseObject({ name: z.string(), inputSchema: Fields.optional() })).nullish(),
});
export type FrontMatter = z.infer<typeof FrontMatter>;

const HEADER = /^---\s*\n[^]*?(?=\n---\s*\n)/;
const MEANT_AS_HEADER = /^(?:[ \t]*(?:#.*)?\n)*(?=[ \t]*---[ \t]*\n(?:[ \t]*(?:#.*)?\n)*(?:[\w.]+:|---))/;

const dotprompt = new Dotprompt();

/** Dotprompt takes front matter that it cannot read for a part of the template, so its faults are found first. */
export function splitPromptFile({ name, text }: TextFile): { fields: unknown; placeOf: PlaceOf; template: string } {
  const header = HEADER.exec(text)?.[0];
  const data =
    header && /^\s*[^\s#]/m.test(header.slice('---'.length)) ? parseData({ name, text: header }, false) : undefined;
  const { raw, template } = dotprompt.parse(text);
  const lead = raw ? undefined : MEANT_AS_HEADER.exec(text)?.[0];
  if (lead !== undefined) {
    throw fileFailure(
      { file: name, ...positionsIn(text)(lead.length) },
      'Dotprompt would send this front matter as text. It must start on line 1, hold a key, and end with "---" and a line break.',
    );
  }
  const placeOf: PlaceOf = (...field) => data?.placeOf(field) ?? { file: name, line: 1, column: 1 };
  return { fields: data?.value ?? {}, placeOf, template };
}
