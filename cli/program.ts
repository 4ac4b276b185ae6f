import { Argument, Command, Option } from 'commander';
import { VERSION } from '../src/package.js';
import {
  wholeNumber,
  withBackendOptions,
  withCommonOptions,
  withNote,
  withRequestOptions,
  withWriteOptions,
} from './options.js';

const FOOTER = `
Environment:
  PROMPTC_URL       the server; without it, the one started in this folder
  PROMPTC_KEY       the API key; not needed for the server started in this folder
  PROMPTC_DATA_DIR  that server's data folder (default: .promptc)
  NO_COLOR          turns colour off; FORCE_COLOR turns it on in a pipe

Exit codes:
  0  done
  1  the input was refused, or lint, verify or a test found errors
  2  the command line is wrong
  3  the server cannot be reached, or does not accept the key
  4  diff --exit-code found changes`;

const DOCUMENT_NAMES = "a prompt's name, tag:SCOPE/TAG, app:ID or site:";

/** Each command is loaded when it runs, so that none pays for the others' libraries. */
function lazy<Name extends string, Given extends unknown[]>(
  load: () => Promise<Record<NoInfer<Name>, (...given: Given) => Promise<void>>>,
  name: Name,
): (...given: Given) => Promise<void> {
  return async (...given) => (await load())[name](...given);
}

function examples(...lines: string[]): string {
  return `\nExamples:\n${lines.map((line) => `  promptc ${line}`).join('\n')}`;
}

export function buildProgram(): Command {
  const program = new Command('promptc')
    .description("Compiles the prompt for a chat backend's next model call.")
    .version(VERSION)
    // Leaves `--version` to the commands that choose a prompt's version with it.
    .enablePositionalOptions()
    .exitOverride()
    .showHelpAfterError('Add --help for the usage.')
    .addHelpText('after', FOOTER);

  program
    .command('serve')
    .description('start the service')
    .showHelpAfterError(
      'The address and other settings come from the environment, such as PORT=3001. Add --help for more.',
    )
    .option('--demo', 'put a chat app "demo" into a new store')
    .addHelpText('after', '\nIt is set up by HOST, PORT, DATABASE_URL, REDIS_URL and PROMPTC_ADMIN_KEY, among others.')
    .action(lazy(() => import('../src/server/serve.js'), 'serve'));
  addPromptCommands(program);
  addConfigurationCommands(program);
  addHistoryCommands(program);
  addKeyCommands(program.command('keys').description('make, list and revoke API keys'));
  return program;
}

function addPromptCommands(program: Command): void {
  withRequestOptions(program.command('compile'))
    .summary('print the final prompt')
    .description('Prints the final prompt, byte for byte. Tokens and warnings go to standard error.')
    .argument('[file]', 'the raw prompt; - for standard input')
    .option('--explain', 'show where each piece came from, and what it costs')
    .addHelpText(
      'after',
      examples(
        `compile prompt.md --app demo --state '{"name":"Ada"}'`,
        'compile --name support --config promptc.yaml --explain',
        'compile --name support --label production --revision 17',
        'compile --name support --request history.json --model gpt-4o --max-input-tokens auto --json',
      ),
    )
    .action(lazy(() => import('./commands/compile.js'), 'compile'));

  withRequestOptions(program.command('lint'))
    .summary('check prompts or a configuration file')
    .description('Prints one file:line:column line for each finding, and exits with 1 if any is an error.')
    .argument('[files...]', 'prompts, or configuration files (.yaml, .yml, .json), which need no server')
    .option('--strict', 'also exit with 1 on warnings')
    .addHelpText('after', examples('lint promptc.yaml', 'lint prompts/*.md --app demo --syntax template'))
    .action(lazy(() => import('./commands/lint.js'), 'lint'));

  withRequestOptions(program.command('verify'))
    .summary("check a model's reply")
    .description("Holds a model's reply against what its compile asked for, and exits with 1 if it breaks a rule.")
    .argument('<file>', 'the reply; - for standard input')
    .addHelpText('after', examples('verify reply.txt --app demo', 'verify reply.txt --name support --state state.json'))
    .action(lazy(() => import('./commands/verify.js'), 'verify'));

  withBackendOptions(program.command('test'))
    .summary("run stored prompts' tests")
    .description('Runs the tests of every prompt, or of one, and exits with 1 if any fails.')
    .argument('[file]', 'a configuration file, which needs no server')
    .option('--name <name>', 'only this prompt')
    .option('--version <n>', 'that prompt at this version', wholeNumber)
    .addHelpText(
      'after',
      examples('test promptc.yaml', 'test --label production', 'test --name support --version 3 --label production'),
    )
    .action(lazy(() => import('./commands/test.js'), 'test'));
}

function addConfigurationCommands(program: Command): void {
  withCommonOptions(program.command('export'))
    .description("print the server's configuration")
    .option('-o, --output <file>', 'write it to this file; a name that ends in .json gives JSON')
    .addOption(new Option('--format <format>', '(default: yaml)').choices(['yaml', 'json']).conflicts('json'))
    .option('--history', 'add every version, label and key hash, to move a whole store')
    .addHelpText('after', examples('export -o promptc.yaml', 'export --history -o backup.json'))
    .action(lazy(() => import('./commands/export.js'), 'exportConfiguration'));

  program
    .command('import')
    .summary('print a configuration from Dotprompt or Langfuse prompts')
    .description(
      'Prints a configuration file. What is left out goes to standard error, and what would change a prompt is an error.',
    )
    .argument('<files...>', "Dotprompt's .prompt files, or JSON from Langfuse's API; - for JSON on standard input")
    .option('--json', 'print the result, or the errors, as JSON')
    .addHelpText('after', examples('import prompts/*.prompt > promptc.yaml', 'import langfuse.json > promptc.yaml'))
    .action(lazy(() => import('./commands/import.js'), 'importPrompts'));

  const withFile = (name: string): Command =>
    withCommonOptions(program.command(name))
      .argument('<file>', 'the configuration, in YAML or JSON; - for standard input')
      .option('--prune', 'delete the documents that a list in the file lacks')
      .option('--label <label>', 'also release every document of the file under this label')
      .option('--all', 'leave nothing out of a long plan');

  withFile('diff')
    .summary('show what apply would change')
    .description(
      'Shows what apply would change in each document, app and prompt, and exits with 1 if a test would stop it.',
    )
    .option('--exit-code', 'exit with 4 if there are changes')
    .addHelpText('after', examples('diff promptc.yaml --label staging', 'diff promptc.yaml --prune --exit-code'))
    .action(lazy(() => import('./commands/diff.js'), 'diff'));

  withWriteOptions(withFile('apply'))
    .summary('write a configuration file to the server')
    .description('Writes all the documents of a file as one revision, or none. Only --label moves a label.')
    .addHelpText(
      'after',
      examples(
        'apply promptc.yaml --label staging --note "Shorter refunds"',
        'apply backup.json --url https://prompts.example.com',
      ),
    )
    .action(lazy(() => import('./commands/apply.js'), 'apply'));
}

function addHistoryCommands(program: Command): void {
  const withDocument = (name: string): Command =>
    withCommonOptions(program.command(name))
      .addArgument(new Argument('<kind>', 'the kind of document').choices(['site', 'tag', 'app', 'prompt']))
      .argument('[id]', "its id; a tag's is scope/tag, and the site has none");

  withDocument('versions')
    .description("list a document's versions, newest first")
    .addHelpText('after', examples('versions prompt support', 'versions tag builtin/chart --json'))
    .action(lazy(() => import('./commands/versions.js'), 'versions'));

  withWriteOptions(withCommonOptions(program.command('release')))
    .summary('move a label on several documents, for all callers or a share')
    .description('Moves a label on several documents as one revision, if their tests allow it.')
    .argument('<label>', 'the label, such as production')
    .argument('[documents...]', `${DOCUMENT_NAMES}; add @3 for another version than the newest`)
    .option('--same-as <label>', 'take the versions from this label; without documents, all that have it')
    .option(
      '--percent <n>',
      'move this share of rollout keys; without documents, for the rollout under way',
      wholeNumber,
    )
    .option('--dry-run', 'show the plan, and exit with 1 if a test would stop it')
    .option('--all', 'leave nothing out of a long plan')
    .addHelpText(
      'after',
      examples(
        'release production support tag:shop/order --dry-run',
        'release production --same-as staging --percent 10 --note "Shorter refunds"',
        'release production --percent 100',
        'release production support@3 tag:shop/order@1',
      ),
    )
    .action(lazy(() => import('./commands/release.js'), 'release'));

  withWriteOptions(withCommonOptions(program.command('label')))
    .description('point a label at a version of one document')
    .argument('<name>', DOCUMENT_NAMES)
    .argument('<label>', 'the label, such as production')
    .argument('[version]', 'the version to point it at', wholeNumber)
    .option('--from <version>', 'fail unless it points to this version now (0: unless it is new)', wholeNumber)
    .addOption(new Option('--remove', 'remove the label').conflicts('from'))
    .addHelpText('after', examples('label support production 3 --from 2', 'label tag:shop/order staging --remove'))
    .action(lazy(() => import('./commands/label.js'), 'label'));

  withWriteOptions(withDocument('rollback'))
    .summary('write an earlier version again')
    .description('Writes an earlier version of a document as its newest, also after a deletion. Labels do not move.')
    .requiredOption('--to <version>', 'the version to go back to', wholeNumber)
    .addHelpText('after', examples('rollback prompt support --to 2', 'rollback site --to 1'))
    .action(lazy(() => import('./commands/rollback.js'), 'rollback'));
}

function addKeyCommands(keys: Command): void {
  withNote(withCommonOptions(keys.command('create')))
    .description('make a key, and print its secret this once')
    .argument('<name>', 'shown in the audit log')
    .addOption(
      new Option('--role <role>', 'what it may do')
        .choices(['compile', 'viewer', 'editor', 'admin'])
        .default('compile'),
    )
    .addHelpText('after', examples('keys create chat-backend', 'keys create deploy --role admin'))
    .action(lazy(() => import('./commands/keys.js'), 'createKey'));

  withCommonOptions(keys.command('list'))
    .description('list the keys, without their secrets')
    .action(lazy(() => import('./commands/keys.js'), 'listKeys'));

  withNote(withCommonOptions(keys.command('revoke')))
    .description('revoke a key on every replica')
    .argument('<id>', 'as shown by "promptc keys list"')
    .action(lazy(() => import('./commands/keys.js'), 'revokeKey'));
}
