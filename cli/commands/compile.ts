import type { CompileResult } from '../../schemas/compile-result.js';
import { openBackend } from '../backend.js';
import { locating } from '../failure.js';
import { readRequest } from '../input/request.js';
import type { RequestOptions } from '../options.js';
import { callSummary } from '../output/call.js';
import { explanationLines } from '../output/explanation.js';
import { count, note, oneLine, print, printJson } from '../output/terminal.js';

export async function compile(file: string | undefined, options: RequestOptions): Promise<void> {
  const { request, placeOf } = await readRequest(file, options);
  const backend = await openBackend(options);
  const result = await locating(
    ({ extras }) => placeOf(extras, backend.config),
    () => backend.compile(request),
  );
  if (options.json) return printJson(result);

  if (result.explain) {
    print(explanationLines(result, result.explain));
  } else {
    process.stdout.write(result.prompt);
    if (process.stdout.isTTY && !result.prompt.endsWith('\n')) note('');
  }
  if (file !== undefined && request.prompt === '') note('note: The file is empty.');
  const lineEnds = file !== undefined && request.prompt?.includes('\r');
  if (lineEnds) note('note: The file has CR or CRLF line ends. They stay in the prompt, and count as tokens.');
  for (const line of notesOn(result, backend.config !== undefined)) note(oneLine(line));
}

function notesOn(result: CompileResult, isOffline: boolean): string[] {
  const { warnings, dropped = [], turn, request, explain, stale, tokens, promptVersion, rollout, revision } = result;
  const origin = [promptVersion && `version ${promptVersion}`, rollout, `revision ${revision}`].filter(Boolean);
  return [
    ...warnings.map(({ code, message }) => `warning: ${message} [${code}]`),
    ...(stale ? ['warning: The server cannot reach Postgres, so its configuration may be out of date.'] : []),
    ...dropped.map(({ kind, name }) => `note: The ${kind} ${name} was dropped to fit the budget.`),
    ...(turn && !explain ? ['note: There is also turn text. --explain and --json show it.'] : []),
    ...(request ? ["note: --json shows the provider's request."] : []),
    ...(explain ? [] : callSummary(result)),
    [count(tokens, 'token'), ...(isOffline ? [] : origin)].join(', '),
  ];
}
