import { Client } from '../client.js';
import { netChanges } from '../documents.js';
import { readConfigFile } from '../input/config-file.js';
import type { PlanOptions } from '../options.js';
import { describeChanges, planLines } from '../output/plan.js';
import { print, printJson } from '../output/terminal.js';
import { upload } from '../upload.js';

export async function apply(path: string, options: PlanOptions): Promise<void> {
  const { prune = false, all = false } = options;
  const file = await readConfigFile(path);
  const result = await upload(new Client(options), file, { prune, dryRun: false });
  if (options.json) return printJson(result);
  const { revision, changes, impact } = result;
  if (changes.length === 0) return print([`No changes. The store is at revision ${revision}.`]);
  print([
    ...planLines(netChanges(changes), impact, { all, blocks: false }),
    ...(result.impactOmitted ? ['', 'How the blocks change was too much work to find out.'] : []),
    '',
    `Applied ${describeChanges(changes)}. The store is at revision ${revision}.`,
  ]);
}
