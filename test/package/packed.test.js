import { execFile } from 'node:child_process';
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { promisify } from 'node:util';
import t from 'tap';
import { PLAIN_NODE } from '../../harness/command.ts';
import { commandIn } from '../cli/promptc.js';
import { service } from '../support/servers.js';

const run = promisify(execFile);
const manifest = JSON.parse(fs.readFileSync('package.json', 'utf8'));

// Outside the checkout, and with the dependencies alone, so that an import of a development tool fails.
const project = fs.mkdtempSync(join(tmpdir(), 'promptc-packed-'));
t.teardown(() => fs.rmSync(project, { recursive: true }));
const installed = join(project, 'node_modules/promptc');
for (const name of Object.keys(manifest.dependencies)) {
  const link = join(project, 'node_modules', name);
  fs.mkdirSync(dirname(link), { recursive: true });
  fs.symlinkSync(resolve('node_modules', name), link);
}

// npm 10 runs `prepare` even with --ignore-scripts, which would rebuild dist under the other tests.
const source = join(project, 'source');
const skipped = new Set(['node_modules', '.git', '.tap', 'test'].map((name) => resolve(name)));
fs.cpSync(resolve('.'), source, { recursive: true, filter: (path) => !skipped.has(path) });
fs.writeFileSync(join(source, 'package.json'), JSON.stringify({ ...manifest, scripts: {} }));
const { stdout } = await run('npm', ['pack', '--json', '--ignore-scripts', '--offline'], { cwd: source });
const [{ filename, files }] = JSON.parse(stdout);
fs.mkdirSync(installed);
await run('tar', ['-xzf', join(source, filename), '-C', installed, '--strip-components=1']);
const bin = join(installed, manifest.bin.promptc);

t.test('the package holds the build and its assets, and nothing else', async (t) => {
  const paths = files.map(({ path }) => path);
  const rest = paths.filter((path) => !/^dist\/(cli|routes|schemas|src|web)\//.test(path) && path !== 'README.md');
  t.strictSame(rest.sort(), ['LICENSE', 'config.schema.json', 'openapi.yaml', 'package.json']);
  t.ok(paths.includes('dist/src/store/migrations/001-changes.sql'));
  t.ok(fs.statSync(bin).mode & 0o100, 'the command is executable');
});

t.test('the packed service runs, with its docs and console', async (t) => {
  const server = await service(t, {
    command: [...PLAIN_NODE, bin, 'serve', '--demo'],
    env: { PROMPTC_ADMIN_KEY: '' },
  });
  const promptc = commandIn(project, { PROMPTC_DATA_DIR: server.dataFolder }, [...PLAIN_NODE, bin]);
  t.match(await promptc('compile - --app demo', { input: 'Hi' }), { code: 0, stdout: /^Hi\n\n.*<chart>/s });
  t.match(await promptc('verify - --app demo', { input: '<answer><chart>{}</chart></answer>' }), {
    code: 1,
    stdout: /schema_mismatch/,
  });
  t.match(await server.ok('GET', '/docs'), /swagger/i);
  const [, script] = /<script[^>]* src="\.?\/?([^"]+)"/.exec(await server.ok('GET', '/'));
  t.equal((await server.call('GET', `/${script}`)).status, 200);
});

t.test('the library and the client are imported with their types', async (t) => {
  const program = `
    import { compile, configurationOf, type CompileResult } from 'promptc';
    import { createClient, parseReply } from 'promptc/client';
    const config = configurationOf({ prompts: [{ name: 'hello', prompt: 'Hi {{name}}' }] });
    const result: CompileResult = compile({ promptRef: { name: 'hello' }, state: { name: 'Ada' } }, config);
    console.log(result.prompt);
    // No SDK is installed here, and their types must not be missed.
    for await (const part of parseReply(['<answer>Bye</answer>'])) console.log(part.type === 'text' ? part.text : part.tag);
    export const call = () => createClient({ url: '', key: '' }).compile({ prompt: '', model: 'm', messages: [] });
    // @ts-expect-error
    export const wrong = () => compile({ prompt: 1 });`;
  fs.writeFileSync(join(project, 'main.mts'), program);
  const tsc = [resolve('node_modules/typescript/bin/tsc'), '--strict', '--module', 'nodenext', 'main.mts'];
  await run(process.execPath, tsc, { cwd: project });
  t.equal((await run(process.execPath, ['main.mjs'], { cwd: project })).stdout, 'Hi Ada\nBye\n');
});
