import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import t from 'tap';
import { ADMIN_KEY } from '../../harness/client.ts';
import { findProgram } from '../../harness/process.ts';
import { needs } from '../support/servers.js';
import { button, needsChromium, openTab, pick, shows, startConsole, textbox, type } from './support.js';

const result = (page) => page.getByRole('region', { name: 'Result' });
const compiled = (page) => page.locator('[aria-busy=false] .compiled');
const marks = (page, editor) => textbox(page, editor).locator('.cm-lintRange');

await t.test('the playground', needsChromium, async (t) => {
  const { open, ok } = await startConsole(t);

  await t.test('opens on an example, and compiles as you type', async (t) => {
    const page = await open(t);
    await shows(t, compiled(page), /<tag-instructions type="chart">[^]*Their order B-1042 is delayed/);
    await shows(t, page.locator('.lint'), 'Lint found nothing');

    await type(page, 'State', '{"customer": {"plan": "basic"}}');
    await shows(t, compiled(page), 'Ask for the order number first.');
    const value = await page.locator('[data-label="value customer.plan"]').boundingBox();
    t.ok(value.y < page.viewportSize().height, 'the piece that changed is scrolled into sight');

    // The prompt goes first: the example's own prints a slot, and would not compile without the workflow.
    await type(page, 'Prompt', 'Plan: {{customer.plan}}');
    await openTab(page, 'Phases and workflow');
    await type(page, 'Phases and workflow', '');
    await shows(t, compiled(page), /^(?![^]*Ask for the order number)Plan: basic/);
    const request = { chatAppId: 'demo', prompt: 'Plan: {{customer.plan}}', state: { customer: { plan: 'basic' } } };
    const { prompt, tokens } = await ok('POST', '/v1/compile', request);
    t.equal(await compiled(page).textContent(), prompt, 'the labels add nothing to the text');
    await shows(t, page.locator('.total'), `${tokens} tokens`);

    await page.getByLabel('Fold blocks and tags').check();
    t.notMatch(await compiled(page).textContent(), '<tag-instructions');
  });

  await t.test('says what applied, and what the budget dropped', async (t) => {
    const page = await open(t);
    await shows(t, result(page), /Cacheable prefix: \d+ tokens, ended by customer.plan/);
    const budget = parseInt(await page.locator('.total').innerText()) - 1;
    await page.getByLabel('Token budget').fill(String(budget));
    await shows(t, result(page), new RegExp(`of a budget of ${budget}[^]*Dropped to fit the budget: phase apology`));

    await openTab(page, 'What applied');
    await shows(t, page.getByRole('table', { name: 'Phases' }), /Left out\s+no-order\s+Its test on "order" fails/);
    await shows(t, page.getByRole('table', { name: 'Nodes' }), /Applied\s+plus[^]*Left out\s+basic\s+Branch "is-plus"/);
    await shows(t, page.getByRole('table', { name: 'Tags' }), /Applied\s+builtin\/chart/);
  });

  await t.test('marks faults in the editor that holds them, and shows no result', async (t) => {
    const page = await open(t, '', { refusals: [400, 422] });
    await type(page, 'Prompt', 'Hello\nthere {{nobody}}');
    await shows(t, marks(page, 'Prompt'), /^\{\{nobody\}\}$/);
    await shows(t, result(page), 'This does not compile');
    t.equal(await page.locator('.compiled').count(), 0);

    await type(page, 'Prompt', 'Hello {{prompt-asistance}}');
    await shows(t, marks(page, 'Prompt'), /^\{\{prompt-asistance\}\}$/);
    await shows(t, page.getByRole('list', { name: 'Findings' }), 'misspelled_placeholder');

    await openTab(page, 'Phases and workflow');
    await type(page, 'Phases and workflow', '{"phases": [{"name": "a", "append": "{{#if x}}"}]}');
    await shows(t, marks(page, 'Phases and workflow'), /^"\{\{#if x\}\}"$/);
    await type(page, 'Phases and workflow', '{"phases": [{"name": "a", "append": 5}]}');
    await shows(t, marks(page, 'Phases and workflow'), /^5$/);

    await openTab(page, 'State');
    await type(page, 'State', '{"a": ');
    await shows(t, result(page), /No result[^]*State\s+This is not valid JSON/);
  });

  await t.test('never shows a late answer as current', async (t) => {
    const page = await open(t);
    await compiled(page).waitFor();
    // Without this the browser would cancel the slow call, and its answer would never arrive.
    await page.addInitScript(() => {
      const send = window.fetch;
      window.fetch = (request) => send(request, { signal: null });
    });
    await page.reload();
    await compiled(page).waitFor();
    const held = new Promise((resolve) => page.route('**/v1/compile', resolve, { times: 1 }));
    await type(page, 'Prompt', 'The slow one.');
    const slow = await held;
    await shows(t, page.locator('[aria-busy=true] .updating'), 'Updating');
    t.ok(await button(page, 'Copy the prompt').isDisabled());

    await type(page, 'Prompt', 'The quick one.');
    await shows(t, compiled(page), 'The quick one.');
    await Promise.all([page.waitForEvent('requestfinished'), slow.continue()]);
    await page.waitForTimeout(200);
    t.match(await compiled(page).allInnerTexts(), [/^The quick one/]);
  });

  await t.test('says when the server does not answer, and tries again', async (t) => {
    const page = await open(t, '', { refusals: ['net::ERR_FAILED'] });
    await compiled(page).waitFor();
    await page.route('**/v1/*', (route) => route.abort());
    await type(page, 'Prompt', 'Anyone there?');
    await shows(t, result(page), /No result[^]*The server did not answer/);
    await page.unroute('**/v1/*');
    await button(page, 'Try again').click();
    await shows(t, compiled(page), 'Anyone there?');
  });

  await t.test('compiles a stored prompt by label or version', async (t) => {
    for (const prompt of ['First.', 'Second.', 'Third.']) await ok('PUT', '/v1/prompts/greeting', { prompt });
    await ok('PUT', '/v1/prompts/greeting/labels/production', { version: 2 });
    const page = await open(t);
    await pick(page, 'Stored prompt', 'greeting');
    await shows(t, compiled(page), /^Third\./);
    await page.getByLabel('Version').selectOption('production (version 2)');
    await shows(t, compiled(page), /^Second\./);
    await page.getByLabel('Version').selectOption('Version 1');
    await shows(t, compiled(page), /^First\./);
    await shows(t, textbox(page, 'Prompt'), 'First.');

    await button(page, 'Edit a copy').click();
    await textbox(page, 'Prompt').press('End');
    await page.keyboard.type(' Again.');
    await shows(t, compiled(page), /^First\. Again\./);
  });

  await t.test("shows each provider's request", async (t) => {
    const page = await open(t);
    await openTab(page, 'Provider request');
    const request = page.locator('[aria-busy=false]').getByRole('region', { name: 'What the provider gets' });
    await shows(t, request, '"role": "system"');
    await page.getByLabel('Anthropic').check();
    await page.getByLabel('Mark the cacheable prefix').check();
    await shows(t, request, '"cache_control"');
    await page.getByLabel('Bedrock').check();
    await shows(t, request, /"cachePoint"[^]*"text": "Where is my order\?"/);
    await page.getByLabel('Gemini').check();
    await shows(t, request, /"systemInstruction"[^]*"contents"[^]*"text": "Where is my order\?"/);
  });

  await t.test('copies a curl command that a shell runs as it is', needs('curl', findProgram('curl')), async (t) => {
    const page = await open(t);
    await type(page, 'Prompt', 'It\'s "$HOME", `date` and \\n!\nZwei Grüße');
    await shows(t, compiled(page), 'Zwei Grüße');
    const expected = await compiled(page).textContent();
    await openTab(page, 'Provider request');
    await button(page, 'Copy as curl').click();
    await shows(t, page.locator('.toast'), 'Copied');
    const command = await page.evaluate(() => navigator.clipboard.readText());
    t.notMatch(command, ADMIN_KEY);
    const env = { PATH: process.env.PATH, PROMPTC_KEY: ADMIN_KEY };
    const { stdout } = await promisify(execFile)('sh', ['-c', command], { env });
    t.equal(JSON.parse(stdout).prompt, expected);
  });

  await t.test('verifies a reply against the tags of the applied phase', async (t) => {
    const page = await open(t);
    await openTab(page, 'Verify a reply');
    await type(page, 'Reply', '<answer><image>https://example.com/a.png</image></answer>');
    await shows(t, result(page), 'tag_not_enabled');
    await shows(t, marks(page, 'Reply'), /^<image>$/);

    await type(page, 'Prompt', 'Hello.');
    const phases = [{ name: 'gallery', append: 'Show it.', tagsEnabled: [{ scope: 'builtin', tag: 'image' }] }];
    await openTab(page, 'Phases and workflow');
    await type(page, 'Phases and workflow', JSON.stringify({ phases }));
    await shows(t, result(page), 'The reply follows its instructions.');
  });
});

await t.test('without the demo app', needsChromium, async (t) => {
  const { open, ok } = await startConsole(t, { demo: false });
  await ok('PUT', '/v1/apps/plain', {});

  await t.test("the example works, and gives way to an app's own features", async (t) => {
    const page = await open(t);
    await shows(t, compiled(page), /Output Formatting Requirements[^]*Their order B-1042/);
    await pick(page, 'App', 'plain');
    await shows(t, compiled(page), /cannot check\.\s+The customer/);
  });
});
