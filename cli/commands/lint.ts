import { openBackend, type Backend } from '../backend.js';
import { EXIT } from '../exit-codes.js';
import { Failure, locating, usageFailure, type Place } from '../failure.js';
import { isConfigName } from '../input/file-names.js';
import { readRequest } from '../input/request.js';
import type { Spot } from '../input/stored-field.js';
import { FIELD_OPTIONS, type RequestOptions } from '../options.js';
import { findingLine, type PlacedFinding } from '../output/findings.js';
import { count, note, print, printJson } from '../output/terminal.js';

const PROMPT_OPTIONS = ['state', 'name', 'version', 'request', ...FIELD_OPTIONS];

interface LintOptions extends RequestOptions {
  readonly strict?: boolean;
}

export async function lint(files: string[], options: LintOptions): Promise<void> {
  const { config, name, request, strict } = options;
  const wholeConfig = files.length === 0 && (name ?? request) === undefined ? config : undefined;
  const configs = wholeConfig === undefined ? files.filter(isConfigName) : [wholeConfig];
  const prompts = files.length + configs.length === 0 ? [undefined] : files.filter((file) => !isConfigName(file));
  if (prompts.length === 0 && PROMPT_OPTIONS.some((option) => option in options)) {
    throw usageFailure('Those options describe one prompt. Give the configuration as --config FILE, with --name.');
  }

  const findings: PlacedFinding[] = [];
  const variables = new Set<string>();
  const collect = async (work: () => Promise<PlacedFinding[]>): Promise<void> => {
    for (const finding of (await work().catch(asFindings)).sort(byPlace)) findings.push(finding);
  };
  for (const path of configs) {
    await collect(async () => (await import('../lint-configuration.js')).lintConfiguration(path, options.app));
  }
  let backend: Backend | undefined;
  for (const path of prompts) {
    await collect(async () => {
      const given = await readRequest(path, options);
      const linter = (backend ??= await openBackend(options));
      const report = await locating(
        ({ extras }) => given.placeOf(extras, linter.config),
        () => linter.lint(given.request),
      );
      for (const variable of report.variables) variables.add(variable);
      return report.findings.map((finding) => {
        const { code, severity, message, field, tag } = finding;
        const place = given.placeOf(finding, linter.config) ?? storedPlace(finding, given.name);
        return { ...place, code, severity, message, field, tag };
      });
    });
  }

  const amount = (wanted: string): number => findings.filter(({ severity }) => severity === wanted).length;
  if (amount('error') > 0 || (strict && amount('warning') > 0)) process.exitCode = EXIT.refused;
  if (options.json) return printJson({ findings, ...(prompts.length > 0 && { variables: [...variables] }) });
  print(findings.map(findingLine));
  note(`${count(amount('error'), 'error')}, ${count(amount('warning'), 'warning')}`);
}

/** A file that cannot be read is a finding too, so that the files after it are still checked. */
function asFindings(error: unknown): PlacedFinding[] {
  if (!(error instanceof Failure) || !error.place) throw error;
  return [{ ...error.place, code: error.code, severity: 'error', message: error.message, field: error.extras.field }];
}

/** Text that is in no file is named in angle brackets, with the line and column inside that text. */
function storedPlace({ tag, source, field, line, column }: Spot, promptName: string): Place {
  if (tag === undefined && !source && !field) return { file: promptName };
  const document = tag === undefined ? `prompt ${field ? promptName : (source?.name ?? promptName)}` : `tag ${tag}`;
  const isBody = !field || field.join() === 'prompt';
  return { file: `<${document}${isBody ? '' : `, ${field.join('.')}`}>`, line, column };
}

function byPlace(a: Place, b: Place): number {
  return a.file.localeCompare(b.file) || (a.line ?? 0) - (b.line ?? 0) || (a.column ?? 0) - (b.column ?? 0);
}
