import type { Bundle } from '../../schemas/bundle.js';
import { stopsWrite } from '../../schemas/problem.js';
import { keyOf } from '../../src/catalog/read/kinds.js';
import { Client } from '../client.js';
import { documentsOf, netChanges } from '../documents.js';
import { EXIT } from '../exit-codes.js';
import { readConfigFile } from '../input/config-file.js';
import type { FileOptions } from '../options.js';
import { documentDiff } from '../output/document-diff.js';
import { describeChanges, planEnd, planLines, type ShownChange } from '../output/plan.js';
import { print, printJson } from '../output/terminal.js';
import { upload } from '../upload.js';

export async function diff(path: string, options: FileOptions & { exitCode?: boolean }): Promise<void> {
  const { prune, label, all = false } = options;
  const file = await readConfigFile(path);
  const client = new Client(options);
  const result = await upload(client, file, { prune, label, dryRun: true });
  const { revision, changes, tests } = result;
  const isStopped = tests.some(stopsWrite);
  if (isStopped) process.exitCode = EXIT.refused;
  else if (options.exitCode && changes.length > 0) process.exitCode = EXIT.differs;

  const stored = documentsOf(changes.length > 0 ? await client.call<Bundle>('GET', '/v1/config') : {});
  const given = documentsOf(file.bundle);
  const shown = netChanges(changes).map((change): ShownChange => {
    const after = given.get(keyOf(change))?.body;
    return after ? { ...change, diff: documentDiff(stored.get(keyOf(change))?.body, after) } : change;
  });
  if (options.json) return printJson({ ...result, changes: shown });
  if (changes.length === 0) return print([`No changes against revision ${revision}.`]);
  print([
    ...planLines(shown, result, label, { all, diffs: true }),
    '',
    planEnd(describeChanges(result, label), revision, isStopped),
  ]);
}
