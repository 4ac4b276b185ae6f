import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import t from 'tap';
import { ADMIN_KEY } from '../../harness/client.ts';
import { findProgram } from '../../harness/process.ts';
import { needs } from '../support/servers.js';
import {
  button,
  compiled,
  markFinding,
  needsChromium,
  openTab,
  pick,
  result,
  shows,
  startConsole,
  startOver,
  textbox,
  type,
} from './support.js';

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

    await type(page, 'Prompt', 'Plan: {{customer.plan}}');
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

    await openTab(page, 'Phases and more');
    await type(page, 'Phases and more', '{"phases": [{"name": "a", "append": "{{#if x}}"}]}');
    await shows(t, marks(page, 'Phases and more'), /^"\{\{#if x\}\}"$/);
    await type(page, 'Phases and more', '{"phases": [{"name": "a", "append": 5}]}');
    await shows(t, marks(page, 'Phases and more'), /^5$/);

    await openTab(page, 'Examples');
    await markFinding(page, 'phases › item 1 › append', '6');
    await shows(t, textbox(page, 'Phases and more'), '"append": 65');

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

  await t.test('says when the server does not answer, and recovers', async (t) => {
    const page = await open(t, '', { refusals: ['net::ERR_FAILED'] });
    await compiled(page).waitFor();
    await page.route('**/v1/*', (route) => route.abort());
    await type(page, 'Prompt', 'Anyone there?');
    await shows(t, result(page), /No result[^]*The server did not answer/);
    await shows(t, page.locator('.troubles'), 'may be out of date');
    await page.unroute('**/v1/*');
    await shows(t, compiled(page), 'Anyone there?');
    await shows(t, page.locator('.troubles'), /^$/);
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
    const provider = page.getByRole('combobox', { name: 'Provider' });
    await provider.selectOption('Anthropic');
    await openTab(page, 'Options');
    await page.getByLabel('Cache marks').selectOption('On');
    await shows(t, request, '"cache_control"');
    await provider.selectOption('Bedrock');
    await shows(t, request, /"cachePoint"[^]*"text": "Where is my order\?"/);
    await provider.selectOption('Gemini');
    await shows(t, request, /"systemInstruction"[^]*"contents"[^]*"text": "Where is my order\?"/);
  });

  await t.test(
    'copies a curl command that a shell runs as it is, with its long integers and past 128 KB',
    needs('curl', findProgram('curl')),
    async (t) => {
      const page = await open(t);
      const messages = `[{"role": "user", "content": "${'word '.repeat(30_000)}", "id": 12345678901234567891}]`;
      await openTab(page, 'Messages');
      await type(page, 'Messages', messages);
      await type(page, 'Prompt', 'It\'s "$HOME", `date` and \\n!\nJSON\nZwei Grüße');
      await shows(t, compiled(page), 'Zwei Grüße');
      const expected = await compiled(page).textContent();
      await openTab(page, 'Provider request');
      await shows(t, page.getByRole('region', { name: 'What the provider gets' }), '"id": 12345678901234567891');
      await button(page, 'Copy as curl').click();
      await shows(t, page.locator('.toast'), 'Copied');
      const command = await page.evaluate(() => navigator.clipboard.readText());
      t.notMatch(command, ADMIN_KEY);
      const env = { PATH: process.env.PATH, PROMPTC_KEY: ADMIN_KEY };
      const { stdout } = await promisify(execFile)('sh', [`${t.testdir({ pasted: command })}/pasted`], { env });
      t.match(stdout, '"id":12345678901234567891');
      t.equal(JSON.parse(stdout).prompt, expected);
    },
  );

  await t.test('verifies a reply against the tags of the applied phase', async (t) => {
    const page = await open(t);
    await openTab(page, 'Verify a reply');
    await type(page, 'Reply', '<answer><image>https://example.com/a.png</image></answer>');
    await shows(t, result(page), 'tag_not_enabled');
    await shows(t, marks(page, 'Reply'), /^<image>$/);

    await type(page, 'Prompt', 'Hello.');
    const phases = [{ name: 'gallery', append: 'Show it.', tagsEnabled: [{ scope: 'builtin', tag: 'image' }] }];
    await openTab(page, 'Phases and more');
    await type(page, 'Phases and more', JSON.stringify({ phases }));
    await shows(t, result(page), 'The reply follows its instructions.');
  });

  await t.test(
    "a reply's verdict is the server's, also when the budget dropped the phase or nothing compiles",
    async (t) => {
      const page = await open(t, '', { refusals: [422] });
      const tagsEnabled = [{ scope: 'builtin', tag: 'image' }];
      const phases = [{ name: 'gallery', append: 'word '.repeat(900), priority: 1, tagsEnabled }];
      await type(page, 'Prompt', 'Hello.');
      await openTab(page, 'Phases and more');
      await type(page, 'Phases and more', JSON.stringify({ phases }));
      await textbox(page, 'Token budget').fill('800');
      await shows(t, result(page), 'Dropped to fit the budget: phase gallery');
      await openTab(page, 'Verify a reply');
      const verdicts = [];
      for (const reply of ['<image>https://example.com/a.png</image>', '<prompt>More?</prompt>']) {
        const request = {
          chatAppId: 'demo',
          prompt: 'Hello.',
          phases,
          maxTokens: 800,
          reply: `<answer>${reply}</answer>`,
        };
        verdicts.push((await ok('POST', '/v1/verify', request)).ok);
        await type(page, 'Reply', request.reply);
        await shows(t, result(page), verdicts.at(-1) ? 'follows its instructions' : 'tag_not_enabled');
      }
      t.not(...verdicts);

      await textbox(page, 'Token budget').fill('1');
      await shows(t, result(page), /^(?![^]*(?:follows its|tag_not_enabled))[^]*This does not compile/);
      await textbox(page, 'Reply').focus();
      await button(page, 'Token budget').click();
      await textbox(page, 'Token budget').and(page.locator(':focus')).waitFor();
    },
  );

  await t.test('says "Applied" only of what reached the model', async (t) => {
    const page = await open(t, '', { refusals: [422] });
    const node = (name, outputName, defaultExit, more) => ({
      name,
      type: 'instruction',
      outputName,
      instruction: 'Kept.',
      defaultExit,
      ...more,
    });
    const nodes = [
      node('kept', 'tone', 'dropped'),
      node('dropped', 'tone', 'unprinted', { instruction: 'word '.repeat(900), priority: 1 }),
      node('unprinted', 'other'),
    ];
    await type(page, 'Prompt', '{{slot.tone}}');
    await openTab(page, 'Phases and more');
    await type(page, 'Phases and more', JSON.stringify({ workflow: { nodes } }));
    await openTab(page, 'Other fields');
    await type(page, 'Other fields', '{"features": {"tags": {"tagsEnabled": []}}, "maxTokens": 500}');
    await openTab(page, 'What applied');
    await shows(
      t,
      page.getByRole('table', { name: 'Nodes' }),
      /Applied\s+kept[^]*Left out\s+dropped[^]*Left out\s+unprinted.*No template prints it/,
    );
    await shows(
      t,
      page.getByRole('table', { name: 'Blocks' }),
      /Applied\s+Output formatting[^]*Left out\s+Tag instructions.*no tag is left/,
    );
  });

  await t.test('shows the whole call against its window, with the cut, the marks and the price', async (t) => {
    const page = await open(t);
    await startOver(page, 'A whole call');
    const messages = Array.from({ length: 21 }, (_, at) => ({
      role: at % 2 ? 'assistant' : 'user',
      content: 'word '.repeat(200),
    }));
    await openTab(page, 'Messages');
    await type(page, 'Messages', JSON.stringify(messages));
    const answer = page.waitForResponse(
      (each) => each.url().endsWith('/compile') && each.request().postDataJSON().maxInputTokens === 3000,
    );
    await textbox(page, 'Input limit').fill('3000');
    const { inputTokens, droppedMessages, explain } = await (await answer).json();
    const [bar, figure] = [page.locator('[aria-busy=false] .tokens'), (value) => value.toLocaleString('en')];
    await shows(
      t,
      bar,
      new RegExp(`≈${figure(inputTokens.total)} input tokens\\s+of a window of [\\d,]+ · limit 3,000`),
    );
    await shows(t, bar, `the oldest ${droppedMessages} messages (≈${figure(explain.fit.droppedTokens)} tokens)`);
    await shows(t, bar, `${figure(explain.cache.marks[0].tokens)} after the stable text`);
    t.equal(await page.locator('.marks span').count(), explain.cache.marks.length);
    const [, without, cached] = /\$([\d.]+) without the cache, \$([\d.]+) with it/.exec(await bar.innerText());
    t.ok(
      Math.abs(without / explain.price.withoutCache - 1) < 0.01 &&
        Math.abs(cached / explain.price.withCache - 1) < 0.01,
    );
    await shows(t, result(page), /Example, user\s+Do you sell helmets[^]*Turn text/);
  });

  await t.test('a finding in a stored partial leads to its line there', async (t) => {
    await ok('PUT', '/v1/prompts/footer', { prompt: 'First.\nBye {{nobody}}' });
    const page = await open(t, '', { refusals: [422] });
    await type(page, 'Prompt', 'Hello.\nThere.\n{{> footer}}');
    await markFinding(page, 'partial footer, line 2:5', '§');
    await shows(t, textbox(page, 'Prompt'), 'Bye §{{nobody}}');
  });

  await t.test('names the version that the result is of', async (t) => {
    await ok('PUT', '/v1/prompts/moving', { prompt: 'First.' });
    const page = await open(t, '?prompt=moving');
    await shows(t, page.locator('.panel-head'), 'Version 1');
    // Only the compile can tell the page of the new version.
    await page.route('**/v1/revision', () => {});
    await ok('PUT', '/v1/prompts/moving', { prompt: 'Second.' });
    await type(page, 'State', '{}');
    await shows(t, compiled(page), /^Second\./);
    await shows(t, page.locator('.panel-head'), 'Version 2');
    await shows(t, textbox(page, 'Prompt'), 'Second.');
  });

  await t.test("does not blame the prompt for a proxy's 502", async (t) => {
    const page = await open(t, '', { refusals: [502] });
    await page.route('**/v1/compile', (route) => route.fulfill({ status: 502, body: 'Bad Gateway' }));
    await type(page, 'Prompt', 'Fine.');
    await shows(t, result(page), /^(?![^]*does not compile)[^]*answered 502[^]*Try again/);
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
