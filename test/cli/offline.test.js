import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import { stripVTControlCharacters } from 'node:util';
import t from 'tap';
import { PROMPTC } from '../../harness/command.ts';
import { commandIn, EXAMPLE, lines } from './promptc.js';

const folder = t.testdir({
  'good.yaml': readFileSync(EXAMPLE),
  'empty.yaml': '{}',
  'missing.md': '\ufeffHello.\r\nHi {{who}}.',
  'long.md': 'A line of text.\n'.repeat(50_000),
  'typo.yaml': lines('apps:', '  - chatAppId: shop', '    titel: Shop'),
  'faulty.yaml': lines(
    'site:',
    '  features:',
    '    agentInstructionAssistance: { enabled: true, includeInstructionsForTags: true }',
    'tags:',
    '  - scope: shop',
    '    tag: card',
    '    usageMode: global',
    '    llmInstructionsMd: |',
    '      Write JSON.',
    '      Example: <card>{"a": 1,}</card>',
    'prompts:',
    '  - name: first',
    '    prompt: |',
    '      Hello.',
    '',
    '        {{#if vip}} Welcome.',
    '  - name: second',
    '    prompt: "{{> first}}\\n{{tag-instrutions}}"',
    '    phases:',
    '      - name: late',
    '        append: >',
    '          Folded',
    '          text {% if x %}',
  ),
});
const promptc = commandIn(folder);
const withoutMessages = (stdout) => stdout.replace(/(error|warning|info): .* \[/g, '$1 [');

t.test('compile prints the exact prompt, and all else on standard error', async (t) => {
  t.strictSame(await promptc('compile - --config empty.yaml --state {"a":"\\u001b"}', { input: ' {{a}}\n\n ' }), {
    code: 0,
    stdout: ' \x1b\n\n ',
    stderr: '4 tokens\n',
  });
  const request = '{"prompt":"{{a}}","syntax":"template","encoding":"o200k_base"}';
  const { stdout } = await promptc(`compile --request ${request} --syntax text --config empty.yaml --json`);
  t.has(JSON.parse(stdout), { prompt: '{{a}}', warnings: [] }, 'an option replaces a field of --request');
});

t.test('a fault is reported in the file that holds it', async (t) => {
  const missing = await promptc('compile missing.md --config empty.yaml --syntax template --json');
  t.equal(missing.code, 1);
  t.has(JSON.parse(missing.stdout).error, { code: 'missing_variable', file: 'missing.md', line: 2, column: 4 });
  t.match(missing.stderr, /^missing\.md:2:4: [^\n]+\n$/);
  t.match((await promptc('compile missing.md --config faulty.yaml')).stderr, /^faulty\.yaml:16:9: prompts\.0: /);
  t.equal(
    (await promptc('apply typo.yaml')).stderr,
    'typo.yaml:3:5: apps.0.titel: unknown field; did you mean "title"?\n',
  );
});

t.test('--explain reads the same with and without colour', async (t) => {
  const args = 'compile - --config good.yaml --explain --state {"name":"A\\u001b[2J"}';
  const input = 'Hi {{name}}.\n{{> tone}}';
  const { stdout } = await promptc(args, { input });
  t.match(stdout, lines('1,2 │ Hi «A\\u001b[2J».', "  3 │ Be brief, and answer in the customer's language."));
  t.match(stdout, /^# +SOURCE +TOKENS\n1 +prompt +3\n2 +value name +5\n3 +partial tone +10\n/m);
  const coloured = await promptc(args, { input, env: { FORCE_COLOR: '1' } });
  t.match(coloured.stdout, '\x1b[33m«A\\u001b[2J»');
  t.equal(stripVTControlCharacters(coloured.stdout), stdout);
});

t.test('lint points into the texts of a configuration file', async (t) => {
  const { code, stdout } = await promptc('lint good.yaml typo.yaml faulty.yaml');
  t.equal(code, 1);
  t.equal(
    withoutMessages(stdout),
    lines(
      'typo.yaml:3:5: error [invalid_request]',
      'faulty.yaml:10:22: warning [invalid_json_example]',
      'faulty.yaml:16:9: error [template_syntax]',
      'faulty.yaml:18:27: warning [misspelled_placeholder]',
      'faulty.yaml:23:16: error [foreign_syntax]',
    ),
  );
  t.strictSame(await promptc('lint --config good.yaml --strict'), {
    code: 0,
    stdout: '',
    stderr: '0 errors, 0 warnings\n',
  });
});

t.test('verify exits with 1 for a reply that breaks a rule', async (t) => {
  const { code, stdout } = await promptc('verify - --config good.yaml --app shop', {
    input: '<answer>\n<order>1</answer>',
  });
  t.strictSame([code, withoutMessages(stdout)], [1, '<stdin>:2:1: error [unclosed_tag]\n']);
  const json = await promptc('verify - --config good.yaml --json --request {"outputSchema":{"type":"array"}}', {
    input: '{}',
  });
  t.match(
    JSON.parse(json.stdout),
    { problems: [{ code: 'schema_mismatch' }], parts: [{ text: '{}' }] },
    'by its compile',
  );
});

t.test('a wrong command line exits with 2', async (t) => {
  const cases = {
    compile: /Give a prompt/,
    'compile long.md --max-tokens 1e3': /Give a whole number/,
    'compile long.md --version 2': /Add --name/,
    'compile - --state -': /Only one input/,
    'compile long.md --config good.yaml --revision 2': /Only a server can replay/,
    'compile --name support --version 1 --config good.yaml': /has no labels or versions/,
    'label support .. --remove': /"\.\." is not an id/,
    'versions tag chart': /scope\/tag/,
  };
  for (const [args, stderr] of Object.entries(cases)) t.match(await promptc(args), { code: 2, stderr }, args);
});

t.test('a reader that leaves early is no error', async (t) => {
  const child = spawn(PROMPTC[0], [...PROMPTC.slice(1), 'compile', 'long.md', '--config', 'empty.yaml'], {
    cwd: folder,
    env: {},
  });
  child.stdout.destroy();
  const [stderr, [code]] = await Promise.all([text(child.stderr), once(child, 'close')]);
  t.strictSame([code, stderr], [0, '250,000 tokens\n']);
});
