import { createTwoFilesPatch, OMIT_HEADERS } from 'diff';
import { toYaml } from './yaml.js';

const ID_FIELDS = new Set(['scope', 'tag', 'chatAppId', 'name']);
/** Past this many changed lines, all are shown as replaced: the search for the shortest diff takes quadratic time. */
const PATCH_OPTIONS = { context: 2, maxEditLength: 2000, headerOptions: OMIT_HEADERS };

/** The hunks between two versions of a document, as YAML. */
export function documentDiff(old: object | undefined, next: object): string {
  const [before, after] = [textOf(old), textOf(next)];
  if (before === after) return '';
  const signed = (sign: string, text: string): string => text.replace(/^(?=[^])/gm, sign);
  const patch = before && createTwoFilesPatch('', '', before, after, undefined, undefined, PATCH_OPTIONS);
  return patch || signed('-', before) + signed('+', after);
}

/** Without its id, so that the same edit to many documents reads the same. */
function textOf(body: object = {}): string {
  const fields = Object.entries(body).filter(([field]) => !ID_FIELDS.has(field));
  return fields.length === 0 ? '' : toYaml(Object.fromEntries(fields));
}
