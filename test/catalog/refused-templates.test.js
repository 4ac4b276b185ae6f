import t from 'tap';
import { commandIn } from '../cli/promptc.js';
import { api } from '../support/api.js';

// An export from a release that took these templates: that of a real store, with its texts replaced.
const source = await api(t);
for (const write of [
  ['PUT', '/v1/prompts/part', { prompt: 'part' }],
  ['PUT', '/v1/prompts/now', { prompt: 'ROLE {{> part}}' }],
  ['PUT', '/v1/prompts/before', { prompt: 'LOST' }],
  ['PUT', '/v1/prompts/before', { prompt: 'NOTE' }],
  ['PUT', '/v1/prompts/before/labels/live', { version: 2 }],
  ['PUT', '/v1/prompts/before', { prompt: 'Mended.' }],
  ['PUT', '/v1/prompts/code', { prompt: '{{a}} `run {b}`' }],
  ['PUT', '/v1/prompts/code/labels/live', { version: 1 }],
  ['PUT', '/v1/prompts/outer', { prompt: '{{> code}}', defaults: { a: 1, b: 2 } }],
  ['PUT', '/v1/prompts/outer/labels/live', { version: 1 }],
  ['PUT', '/v1/prompts/outer', { prompt: 'Mended.' }],
  ['PUT', '/v1/prompts/python', { prompt: '{{"a": "{c}"}}', defaults: { c: 1 } }],
]) {
  await source.ok(...write);
}
const TEXTS = { ROLE: "{{role 'system'}}", LOST: 'Hi {{name}.', NOTE: '{# note #}' };
const json = JSON.stringify(await source.ok('GET', '/v1/config?history=true')).replace(
  /ROLE|LOST|NOTE/g,
  (key) => TEXTS[key],
);
const exported = JSON.parse(json);

await t.test('a stored template that is now refused fails only to compile', async (t) => {
  const { ok, refusal } = await api(t);
  await ok('POST', '/v1/config/apply', exported);
  t.strictSame(await ok('GET', '/v1/config?history=true'), exported);
  t.equal((await ok('GET', '/v1/prompts')).items.length, 6);
  t.match(await refusal('POST', '/v1/compile', { promptRef: { name: 'now' } }), /^422 foreign_syntax/);
  t.match(await refusal('DELETE', '/v1/prompts/part'), /^409 in_use/);

  t.equal((await ok('POST', '/v1/prompts/before/rollback', { version: 1 })).prompt, TEXTS.LOST);
  await ok('PUT', '/v1/prompts/before/labels/live', { version: 1 });
  t.match(
    await refusal('POST', '/v1/compile', { promptRef: { name: 'before', label: 'live' } }),
    /^422 template_syntax/,
  );
  t.match(await refusal('PUT', '/v1/prompts/new', { prompt: TEXTS.LOST }), /^422 template_syntax/);
});

await t.test('lint finds each of them in the export, also behind a label', async (t) => {
  const promptc = commandIn(t.testdir({ 'store.json': JSON.stringify(exported, null, 2) }));
  const { code, stdout } = await promptc('lint store.json --json');
  t.equal(code, 1);
  t.match(JSON.parse(stdout).findings, {
    length: 5,
    0: { severity: 'error', code: 'foreign_syntax', field: ['prompts', 2, 'prompt'] },
    1: { severity: 'error', code: 'ambiguous_syntax', field: ['prompts', 5, 'prompt'] },
    2: { severity: 'warning', code: 'template_syntax', message: /^In version 1 of "before"/ },
    3: { severity: 'error', code: 'foreign_syntax', message: /^In version 2 of "before", labelled live:/ },
    4: { severity: 'error', code: 'ambiguous_syntax', message: /^In version 1 of "outer".*in partial "code":/ },
  });
});
