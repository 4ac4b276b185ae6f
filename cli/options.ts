import { InvalidArgumentError, Option, type Command } from 'commander';

export interface CommonOptions {
  readonly url?: string;
  readonly json?: boolean;
}

export interface AppOptions extends CommonOptions {
  readonly config?: string;
  readonly app?: string;
  readonly label?: string;
  readonly rolloutKey?: string;
}

export interface RequestOptions extends AppOptions {
  readonly name?: string;
  readonly version?: number;
  readonly request?: string;
  readonly state?: string;
  readonly syntax?: string;
  readonly encoding?: string;
  readonly maxTokens?: number;
  readonly model?: string;
  readonly format?: string;
  readonly maxInputTokens?: number | 'auto';
  readonly revision?: number;
  readonly explain?: boolean;
}

/** The options that set the request's field of the same name. */
export const FIELD_OPTIONS = [
  'label',
  'rolloutKey',
  'syntax',
  'encoding',
  'maxTokens',
  'model',
  'format',
  'maxInputTokens',
  'revision',
  'explain',
] as const;

export interface WriteOptions extends CommonOptions {
  readonly note?: string;
  readonly force?: boolean;
}

export interface PlanOptions extends WriteOptions {
  readonly all?: boolean;
}

export interface FileOptions extends PlanOptions {
  readonly prune?: boolean;
  readonly label?: string;
}

export function wholeNumber(text: string): number {
  if (!/^\d{1,10}$/.test(text)) throw new InvalidArgumentError('Give a whole number.');
  return Number(text);
}

export function withCommonOptions(command: Command): Command {
  return command
    .option('--url <url>', 'the server (default: PROMPTC_URL, else the one started in this folder)')
    .option('--json', 'print the result, or the error, as JSON');
}

export function withNote(command: Command): Command {
  return command.option('--note <text>', 'why; shown with the versions and in the audit log');
}

/** For a write that can change what a label serves. */
export function withWriteOptions(command: Command): Command {
  return withNote(command).option('--force', 'write although tests fail (admins only)');
}

export function withBackendOptions(command: Command): Command {
  return withCommonOptions(command)
    .addOption(new Option('--config <file>', 'work offline, against this configuration file').conflicts('url'))
    .option('--label <label>', 'read the documents at this label (default: the newest versions)');
}

export function withRequestOptions(command: Command): Command {
  return withBackendOptions(command)
    .option('--rollout-key <key>', "such as a user's id, which decides the side of a rollout")
    .option('--app <id>', 'the chat app (default: the site alone)')
    .option('--state <json|file>', 'values for the template: a JSON object, or a JSON or YAML file')
    .option('--name <name>', 'use this stored prompt in place of a file')
    .option('--version <n>', 'the stored prompt at this version (default: the newest)', wholeNumber)
    .option('--revision <n>', 'replay: use the configuration as it was at this revision', wholeNumber)
    .option('--request <json|file>', 'a whole compile request; the other options replace its fields')
    .addOption(
      new Option('--syntax <syntax>', 'how to read the prompt (default: template with --state or --name)').choices([
        'text',
        'template',
        'python',
      ]),
    )
    .addOption(
      new Option('--encoding <name>', 'the tokenizer (default: o200k_base)').choices(['o200k_base', 'cl100k_base']),
    )
    .option('--max-tokens <n>', 'drop pieces that have a priority until the prompt fits', wholeNumber)
    .option('--model <id>', 'compile the whole call, for this model')
    .option('--format <format>', 'the shape of the messages and the call, such as anthropic (default: openai)')
    .option('--max-input-tokens <n|auto>', 'drop old turns, then pieces, until the whole call fits', (text) =>
      text === 'auto' ? text : wholeNumber(text),
    );
}
