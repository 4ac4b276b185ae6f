import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import t from 'tap';
import { ADMIN_KEY } from '../../harness/client.ts';
import { service } from '../support/servers.js';
import { commandIn, connectedTo, EXAMPLE, lines } from './promptc.js';

const server = await service(t);
const folder = t.testdir({ 'promptc.yaml': readFileSync(EXAMPLE) });
const promptc = commandIn(folder, connectedTo(server));
const edit = (from, to) => {
  const path = join(folder, 'promptc.yaml');
  writeFileSync(path, readFileSync(path, 'utf8').replace(from, to));
};

t.test('a prompt goes through edit, diff, apply, label, rollback and replay', async (t) => {
  const compile = (choice) => promptc(`compile --name tone --app shop ${choice}`.trim());
  t.match((await promptc('apply promptc.yaml')).stdout, 'Applied 4 creations, 1 update. The store is at revision 2.');
  t.equal(
    (await promptc('label tone production 1')).stdout,
    'The label production points to version 1 of tone, from revision 3.\n',
  );
  const first = await compile('--label production');
  t.match(first.stderr, /^\d+ tokens, version 1, revision 3\n$/);
  t.equal((await compile('--config promptc.yaml')).stdout, first.stdout, 'offline, it is the same');

  edit('Be brief', 'Be kind');
  edit('A-1042</order>', 'A-1042</order> or two ');
  const plan = await promptc('diff promptc.yaml --exit-code');
  t.equal(plan.code, 4);
  t.match(plan.stdout, /^~ update tag shop\/order\n/);
  t.match(plan.stdout, '    +  Example: <order>A-1042</order> or two·\n');
  t.match(
    plan.stdout,
    lines(
      '~ update prompt tone',
      '    @@ -1,3 +1,3 @@',
      '     description: Included by the other prompts.',
      '     prompt: |',
      "    -  Be brief, and answer in the customer's language.",
      "    +  Be kind, and answer in the customer's language.",
    ),
  );
  t.match(plan.stdout, /^Blocks change in 1 app:\n {2}shop: \d+ → \d+ tokens \(\+\d\)\n/m);
  t.match(plan.stdout, 'Plan: 2 updates, against revision 3. Nothing was written.');

  await promptc('apply promptc.yaml');
  t.match(await promptc('diff promptc.yaml --exit-code'), { code: 0, stdout: 'No changes against revision 4.\n' });
  t.match(await promptc('label tone production 2 --from 0'), { code: 1, stderr: /now points to version 1/ });
  await promptc('label tone production 2 --from 1');
  t.match((await compile('--label production')).stdout, /^Be kind/);

  t.strictSame(await promptc('rollback prompt tone --to 1'), {
    code: 0,
    stdout: 'The prompt tone is at version 3, the same as version 1, from revision 6.\n',
    stderr: 'note: The label production stays at version 2.\n',
  });
  t.match((await promptc('versions prompt tone')).stdout, /^VERSION .*\n +3 +6 .*admin\n +2 +4 .* production\n +1 +2 /);
  t.equal((await compile('--label production --revision 3')).stdout, first.stdout, 'the replay');
});

t.test('what the server refuses is reported at its place in the file', async (t) => {
  const input = lines('apps:', '  - chatAppId: a', '    features:', '      tags:', '        tagsEnabled:');
  const { code, stderr } = await promptc('apply -', { input: `${input}          - { scope: x, tag: y }` });
  t.equal(code, 1);
  t.match(stderr, /^<stdin>:6:13: apps\.0: .*"x\/y"/);
  t.match(await promptc('lint - --syntax template', { input: 'a\n {{#b}}' }), {
    code: 1,
    stdout: /^<stdin>:2:2: error: .* \[template_syntax\]\n$/,
  });
});

t.test('an export applies without a change, and cannot drive a terminal', async (t) => {
  const prompt = '  lead\r\ntrail \n\0\x1b[2J\x9b\u202e\n\n';
  await server.ok('PUT', '/v1/prompts/odd', { prompt, defaults: { z: 'no', a: '010', '<<': ' \n', n: 1e21 } });
  for (const format of ['yaml', 'json']) {
    const { stdout: input } = await promptc(`export --format ${format}`);
    t.notMatch(input, /(?!\n)[\p{Cc}\u202e]/u);
    t.match((await promptc('apply - --prune', { input })).stdout, /^No changes/, format);
  }
  const { stdout } = await promptc('diff -', { input: 'prompts: [{name: odd, prompt: "\\e]0;x\\a"}]' });
  t.match(stdout, '+prompt: "\\u001b]0;x\\u0007"');
  t.notMatch(stdout, /(?!\n)[\p{Cc}\u202e]/u);
});

t.test('a plan for thousands of apps stays short', async (t) => {
  const apps = (title) => Array.from({ length: 2000 }, (_, n) => ({ chatAppId: `app${n}`, title: title(n) }));
  await server.ok('POST', '/v1/config/apply', { apps: apps(() => 'Old') });
  const input = JSON.stringify({ site: {}, apps: apps((n) => (n < 1900 ? 'New' : `Own ${n}`)) });
  const { stdout } = await promptc('diff - --prune', { input });
  t.match(stdout, '~ update 1,900 apps: app0, app1, app2, app3, app4 and 1,895 more\n');
  t.match(stdout, '  … and 81 more apps; --all shows them\n- delete app shop\n');
  t.match(stdout, / and 1,995 more: \d+ → 0 tokens/);
  t.ok(stdout.split('\n').length < 120);
});

t.test('keys are made, listed and revoked', async (t) => {
  const env = { PROMPTC_KEY: (await promptc('keys create backend')).stdout };
  t.match(await promptc('compile -', { input: 'Hi', env }), { code: 0, stdout: /^Hi/ });
  t.match(await promptc('export', { env }), { code: 3, stderr: /needs the viewer role/ });
  const [, id] = /^(\S+) +backend +compile /m.exec((await promptc('keys list')).stdout);
  t.equal((await promptc(`keys revoke ${id}`)).stdout, `Revoked the key ${id}.\n`);
  t.match(await promptc('compile -', { input: 'Hi', env }), { code: 3, stderr: /unknown or revoked/ });
});

t.test('the local server is found, and its key goes nowhere else', async (t) => {
  const local = commandIn(t.testdir({ '.promptc': { 'server.url': server.url, 'admin.key': ADMIN_KEY } }));
  t.equal((await local('versions site')).code, 0);
  t.equal((await local(`versions site --url ${server.url}/`)).code, 0);

  const seen = [];
  const other = createServer((request, response) => {
    seen.push(request.headers.authorization);
    response.writeHead(302, { location: server.url }).end();
  }).listen(0, '127.0.0.1');
  await once(other, 'listening');
  const url = `http://127.0.0.1:${other.address().port}`;
  t.strictSame(await local('export', { env: { PROMPTC_URL: url, PROMPTC_ADMIN_KEY: ADMIN_KEY } }), {
    code: 3,
    stdout: '',
    stderr: `promptc: There is no key for ${url}. Set PROMPTC_KEY; the admin key goes only to this folder's own server.\n`,
  });
  const env = { PROMPTC_KEY: 'own' };
  t.match(await local(`export --url ${url}`, { env }), { code: 3, stderr: /answered 302, and not as promptc does/ });
  t.strictSame(seen, ['Bearer own']);
  await once(other.close(), 'close');
  t.match(await local(`export --url ${url}`, { env }), { code: 3, stderr: /^promptc: Cannot reach .*ECONNREFUSED/ });
  t.match(await commandIn(folder)('export'), {
    code: 3,
    stderr: /No server is running.* compile, lint, verify and test also work offline/,
  });
});

t.test('a whole call is the same by a server and offline, digit for digit', async (t) => {
  const use = '{"type":"tool_use","id":"1","name":"f","input":{"id":18446744073709551615}}';
  const input = `{"prompt":"P","turn":"T","messages":[{"role":"user","content":"Hi"},{"role":"assistant","content":[${use}]}]}`;
  const args = 'compile --request - --model claude-sonnet-4-5 --format anthropic --max-input-tokens auto';
  const [served, offline, explained] = await Promise.all(
    ['--json', '--json --config promptc.yaml', '--explain'].map((more) => promptc(`${args} ${more}`, { input })),
  );
  t.match(served.stdout, '"id": 18446744073709551615');
  t.equal(offline.stdout.replace(/"revision": \d+/, ''), served.stdout.replace(/"revision": \d+/, ''));
  t.match(explained.stdout, /The whole call to claude-sonnet-4-5 has about \d+ tokens[^]*\$0\.0\d+ without the cache/);
  t.match(explained.stdout, /^endOfHistory +messages\.1, block 0 +5m$/m);
});

t.test('a command that asks a server does not load the compiler or the service', async (t) => {
  const loaded = async (args) => {
    const { code, stderr } = await promptc(args, { input: '{}', env: { NODE_DEBUG: 'esm,module' } });
    t.equal(code, 0, args);
    return [
      ...new Set(stderr.match(/(?<=node_modules\/)(commander|zod|gpt-tokenizer|fastify|@electric-sql|ajv)(?=\/)/g)),
    ];
  };
  t.strictSame(await loaded('--help'), ['commander']);
  for (const args of ['compile - --explain', 'lint -', 'diff -', 'apply -']) {
    t.strictSame(await loaded(args), ['commander', 'zod']);
  }
});
