import { createTwoFilesPatch, OMIT_HEADERS } from 'diff';
import type { Bundle } from '../../schemas/bundle.js';
import { Client } from '../client.js';
import { documentsOf, keyOf, netChanges } from '../documents.js';
import { EXIT } from '../exit-codes.js';
import { readConfigFile } from '../input/config-file.js';
import type { PlanOptions } from '../options.js';
import { describeChanges, planLines, type ShownChange } from '../output/plan.js';
import { print, printJson } from '../output/terminal.js';
import { toYaml } from '../output/yaml.js';
import { upload } from '../upload.js';

const ID_FIELDS = new Set(['scope', 'tag', 'chatAppId', 'name']);
/** Past this many changed lines, all are shown as replaced: the search for the shortest diff takes quadratic time. */
const PATCH_OPTIONS = { context: 2, maxEditLength: 2000, headerOptions: OMIT_HEADERS };

export async function diff(path: string, options: PlanOptions & { exitCode?: boolean }): Promise<void> {
  const { prune = false, all = false } = options;
  const file = await readConfigFile(path);
  const client = new Client(options);
  const result = await upload(client, file, { prune, dryRun: true });
  const { revision, changes, impact } = result;
  if (options.exitCode && changes.length > 0) process.exitCode = EXIT.differs;

  const stored = documentsOf(changes.length > 0 ? await client.call<Bundle>('GET', '/v1/config') : {});
  const given = documentsOf(file.bundle);
  const shown = netChanges(changes).map((change): ShownChange => {
    const after = given.get(keyOf(change))?.body;
    return after ? { ...change, diff: hunksOf(textOf(stored.get(keyOf(change))?.body), textOf(after)) } : change;
  });
  if (options.json) return printJson({ ...result, changes: shown });
  if (changes.length === 0) return print([`No changes against revision ${revision}.`]);
  print([
    ...planLines(shown, impact, { all, blocks: true }),
    '',
    `Plan: ${describeChanges(changes)}, against revision ${revision}. Nothing was written.`,
  ]);
}

/** Without its id, so that the same edit to many documents reads the same. */
function textOf(body: object = {}): string {
  const fields = Object.entries(body).filter(([field]) => !ID_FIELDS.has(field));
  return fields.length === 0 ? '' : toYaml(Object.fromEntries(fields));
}

function hunksOf(before: string, after: string): string {
  if (before === after) return '';
  const signed = (sign: string, text: string): string => text.replace(/^(?=[^])/gm, sign);
  const patch = before && createTwoFilesPatch('', '', before, after, undefined, undefined, PATCH_OPTIONS);
  return patch || signed('-', before) + signed('+', after);
}
