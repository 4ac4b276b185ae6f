import type { TestResult } from '../../schemas/problem.js';
import { openBackend } from '../backend.js';
import { EXIT } from '../exit-codes.js';
import { describePlace, usageFailure, type Place } from '../failure.js';
import type { ConfigFile } from '../input/config-file.js';
import type { RequestOptions } from '../options.js';
import { note, oneLine, print, printJson } from '../output/terminal.js';
import { testLine, testSummary } from '../output/tests.js';

export async function test(path: string | undefined, options: RequestOptions): Promise<void> {
  const { name, label, version, url, config = path } = options;
  if (path !== undefined && (url ?? options.config) !== undefined)
    throw usageFailure('A file is tested offline. Leave out --url and --config.');
  if (version !== undefined && name === undefined) throw usageFailure('--version chooses a stored prompt. Add --name.');
  const backend = await openBackend({ ...options, config });
  const report = await backend.test({ promptRef: name === undefined ? undefined : { name, version }, label });
  if (!report.ok) process.exitCode = EXIT.refused;

  // The file's lists hold the newest versions only.
  const file = (label ?? version) === undefined ? backend.config : undefined;
  const tests = report.tests.map((result) => ({
    result,
    place: file && !result.ok ? placeOf(result, report.tests, file) : undefined,
  }));
  if (options.json) return printJson({ ...report, tests: tests.map(({ result, place }) => ({ ...result, ...place })) });
  print(tests.map(({ result, place }) => testLine(result) + (place ? ` (${oneLine(describePlace(place))})` : '')));
  note(tests.length > 0 ? testSummary(report.tests) : 'There are no tests. They go in a stored prompt\'s "tests".');
}

function placeOf(result: TestResult, tests: readonly TestResult[], file: ConfigFile): Place | undefined {
  const { prompts = [] } = file.bundle;
  const index = prompts.findIndex((each) => each.name === result.prompt);
  const position = tests.filter((each) => each.prompt === result.prompt).indexOf(result);
  return index === -1 ? undefined : file.placeOf(['prompts', index, 'tests', position]);
}
