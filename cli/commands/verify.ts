import { openBackend } from '../backend.js';
import { EXIT } from '../exit-codes.js';
import { locating } from '../failure.js';
import { readVerifyRequest } from '../input/request.js';
import { readTextFile } from '../input/text-file.js';
import type { RequestOptions } from '../options.js';
import { findingLine } from '../output/findings.js';
import { count, note, print, printJson } from '../output/terminal.js';

export async function verify(path: string, options: RequestOptions): Promise<void> {
  const { name: file, text: reply } = await readTextFile(path);
  const { request, placeOf } = await readVerifyRequest(reply, options);
  const backend = await openBackend(options);
  const report = await locating(
    ({ extras }) => placeOf(extras, backend.config),
    () => backend.verify(request),
  );
  if (!report.ok) process.exitCode = EXIT.refused;
  if (options.json) return printJson(report);
  print(report.problems.map((problem) => findingLine({ ...problem, file, severity: 'error' })));
  note(report.ok ? 'No problems.' : `${count(report.problems.length, 'problem')}. --json adds a repair prompt.`);
}
