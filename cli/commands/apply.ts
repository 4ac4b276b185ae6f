import { Client } from '../client.js';
import { netChanges } from '../documents.js';
import { readConfigFile } from '../input/config-file.js';
import type { FileOptions } from '../options.js';
import { describeChanges, planLines, writeEnd } from '../output/plan.js';
import { print, printJson } from '../output/terminal.js';
import { upload } from '../upload.js';

export async function apply(path: string, options: FileOptions): Promise<void> {
  const { prune, label, note, force, all = false } = options;
  const file = await readConfigFile(path);
  const result = await upload(new Client(options), file, { prune, label, note, force });
  if (options.json) return printJson(result);
  const { revision, changes } = result;
  if (changes.length === 0) return print([`No changes. The store is at revision ${revision}.`]);
  print([
    ...planLines(netChanges(changes), result, label, { all, diffs: false }),
    '',
    writeEnd(`Applied ${describeChanges(result, label)}`, result),
  ]);
}
