import { openBackend } from '../backend.js';
import { EXIT } from '../exit-codes.js';
import { readTextFile } from '../input/text-file.js';
import type { AppOptions } from '../options.js';
import { findingLine } from '../output/findings.js';
import { count, note, print, printJson } from '../output/terminal.js';

export async function verify(path: string, options: AppOptions): Promise<void> {
  const { name: file, text: reply } = await readTextFile(path);
  const { app: chatAppId, label, rolloutKey } = options;
  const report = await (await openBackend(options)).verify({ chatAppId, label, rolloutKey, reply });
  if (!report.ok) process.exitCode = EXIT.refused;
  if (options.json) return printJson(report);
  print(report.problems.map((problem) => findingLine({ ...problem, file, severity: 'error' })));
  note(report.ok ? 'No problems.' : `${count(report.problems.length, 'problem')}. --json adds a repair prompt.`);
}
