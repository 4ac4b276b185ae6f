import t from 'tap';
import { enabling, tagRef, withoutMeta } from '../support/api.js';
import {
  button,
  confirm,
  dialog,
  markFinding,
  needsChromium,
  openTab,
  pick,
  save,
  shows,
  startConsole,
  textbox,
  type,
} from './support.js';

await t.test('the configuration', needsChromium, async (t) => {
  const { open, ok, call, url } = await startConsole(t);
  const read = async (path) => withoutMeta(await ok('GET', path));

  await t.test('an edit shows its impact first, and keeps the fields that it does not touch', async (t) => {
    const tag = {
      llmInstructionsMd: 'Show an order.\r\nBe exact.',
      widget: { size: 2 },
      legacyTagName: 'o',
      disabled: false,
    };
    await ok('POST', '/v1/config/apply', {
      tags: [{ scope: 'shop', tag: 'order', ...tag }],
      apps: ['north', 'south'].map((chatAppId) => ({ chatAppId, features: enabling('shop/order') })),
    });
    const before = await read('/v1/tags/shop/order');
    const after = { ...before, llmInstructionsMd: `${tag.llmInstructionsMd} Add its total.` };
    const { impact } = await ok('POST', '/v1/config/apply?dryRun=true', { tags: [after] });

    const page = await open(t, 'tags/shop/order');
    await textbox(page, 'Instructions').press('ControlOrMeta+End');
    await page.keyboard.type(' Add its total.');
    await button(page, 'Review and save…').click();
    const effect = page.getByRole('region', { name: 'Effect' });
    await shows(t, effect, /The blocks of 2 apps change\s+north, south/);
    await shows(t, effect, `${impact[0].tokensBefore} → ${impact[0].tokensAfter} tokens (+4)`);
    await shows(t, effect.locator('.added'), 'Be exact. Add its total.');
    t.strictSame(await read('/v1/tags/shop/order'), before, 'nothing is written yet');

    await confirm(page, 'Save');
    t.strictSame(await read('/v1/tags/shop/order'), after);
    await shows(t, page.getByRole('article'), /Version 2 by admin[^]*No changes/);
  });

  await t.test('an edit survives a visit to another screen, and the deletion of its document', async (t) => {
    await ok('PUT', '/v1/apps/doomed', {});
    const page = await open(t, 'apps/doomed', { refusals: [404] });
    await textbox(page, 'Title').fill('Still wanted');
    await page.getByRole('link', { name: 'Audit log' }).click();
    await page.getByRole('table').waitFor();
    await ok('DELETE', '/v1/apps/doomed');
    await page.goBack();
    await shows(t, page.getByRole('alert'), 'This was deleted while you were editing');
    await button(page, 'Keep my edit').click();
    await save(page);
    t.strictSame(await read('/v1/apps/doomed'), { chatAppId: 'doomed', title: 'Still wanted' });
  });

  await t.test('an app is made with switches and pickers, and never over another', async (t) => {
    const page = await open(t, 'apps', { refusals: [404] });
    await page.getByRole('link', { name: 'New app' }).click();
    await textbox(page, 'App id').fill('demo');
    await page.getByLabel('This app', { exact: true }).check();
    await page.getByRole('switch', { name: 'Tag instructions' }).check();
    await page.getByText('Own wording').last().click();
    await textbox(page, 'Valid JSON line: wording').fill('JSON only.');
    await pick(page, 'Enable a tag', 'builtin/chart');
    await pick(page, 'Enable a tag', 'builtin/image');
    await button(page, 'Move builtin/image earlier').click();
    await button(page, 'Review and save…').click();
    await shows(t, dialog(page), 'The app "demo" exists already');
    t.ok(await button(page, 'Save').isDisabled());
    await confirm(page, 'Cancel');

    await textbox(page, 'App id').fill('fresh');
    await save(page);
    const { features } = await read('/v1/apps/fresh');
    t.strictSame(features, {
      agentInstructionAssistance: {
        enabled: true,
        includeInstructionsForTags: true,
        jsonOnlyImperativeInstructionLine: { enabled: false, line: 'JSON only.' },
      },
      tags: { tagsEnabled: ['builtin/image', 'builtin/chart'].map(tagRef) },
    });
    await shows(t, page.getByRole('heading', { level: 1 }), 'fresh');
  });

  await t.test('the site prohibits a tag, by keyboard', async (t) => {
    const page = await open(t, 'site');
    await page.getByRole('combobox', { name: 'Prohibit a tag' }).pressSequentially('builtin/');
    await page.locator('[role=listbox][aria-busy=false]').waitFor();
    for (const key of ['ArrowDown', 'Enter', 'Tab', 'Tab', 'Enter']) await page.keyboard.press(key);
    await shows(t, page.getByRole('dialog'), "No app's blocks change");
    await button(page, 'Save').press('Enter');
    await shows(t, page.locator('.toast'), 'Saved as version 2');
    t.strictSame(await read('/v1/site'), { features: { tags: { tagsProhibited: [tagRef('builtin/download')] } } });
  });

  await t.test(
    'a prompt takes a model, examples, tools and an output schema, but is not saved while it is faulty',
    async (t) => {
      const page = await open(t, 'prompts?new', { refusals: [400, 404, 422] });
      await textbox(page, 'Name').fill('support');
      await type(page, 'Prompt', 'One.\nTwo {{#if open}}');
      await markFinding(page, 'Prompt, line 2:5', '§');
      await shows(t, textbox(page, 'Prompt'), 'Two §{{#if');
      await button(page, 'Review and save…').click();
      await shows(t, dialog(page), /The dry run failed\s+In the prompt, line 2/);
      t.ok(await button(page, 'Save').isDisabled());
      await confirm(page, 'Cancel');

      const [tools, outputSchema] = [[{ name: 'find' }], { type: 'object' }];
      await type(page, 'Prompt', 'Help.');
      await textbox(page, 'Model').fill('gpt-4o');
      await textbox(page, 'Input limit').fill('auto');
      await button(page, 'Add an example').click();
      await type(page, 'Message 1', 'Hi');
      await type(page, 'Message 2', 'Hello');
      await type(page, 'Tools', JSON.stringify(tools));
      await type(page, 'Output schema', JSON.stringify(outputSchema));
      await type(page, 'Tests', '[{"name": "greets", "expect": {"contains": ["Goodbye"]}}]');
      await save(page);
      await shows(t, page.getByRole('region', { name: 'Test results' }), /1 failed[^]*greets/);
      t.strictSame(await read('/v1/prompts/support'), {
        name: 'support',
        prompt: 'Help.',
        model: 'gpt-4o',
        maxInputTokens: 'auto',
        chat: [
          { role: 'user', content: 'Hi' },
          { role: 'assistant', content: 'Hello' },
        ],
        tools,
        outputSchema,
        tests: [{ name: 'greets', expect: { contains: ['Goodbye'] } }],
      });
    },
  );

  await t.test("a tag's users are listed before it is deleted", async (t) => {
    await ok('PUT', '/v1/tags/shop/banner', { usageMode: 'global', llmInstructionsMd: 'Show a banner.' });
    const page = await open(t, 'tags/builtin/chart', { refusals: [404] });
    await button(page, 'Delete…').click();
    await shows(t, page.getByRole('list', { name: 'Users' }), /app demo\s+app fresh/);
    t.ok(await button(page, 'Delete the tag').isDisabled());
    await dialog(page).getByRole('link', { name: 'demo' }).click();
    await shows(t, page.getByRole('heading', { level: 1 }), 'demo');

    await page.goto(`${url}/#/tags/shop/banner`);
    await page.getByRole('heading', { name: 'shop/banner' }).waitFor();
    await button(page, 'Delete…').click();
    await shows(t, page.locator('dialog .removed'), 'Show a banner.');
    await confirm(page, 'Delete the tag');
    t.equal((await call('GET', '/v1/tags/shop/banner')).status, 404);
  });

  await t.test("an app's form shows what it inherits, and what the site voids", async (t) => {
    const agentInstructionAssistance = { inherit: true, includeInstructionsForTags: true };
    await ok('PUT', '/v1/apps/voided', {
      features: { ...enabling('builtin/download', 'builtin/chart'), agentInstructionAssistance },
    });
    const page = await open(t, 'apps/voided');
    const block = page.getByRole('group', { name: 'The block Tag instructions' });
    await shows(t, block, /As the site \(off\)[^]*Left out\. "Add blocks" is off in the site/);

    await page.getByRole('radiogroup', { name: 'Add blocks' }).getByLabel('On', { exact: true }).check();
    await shows(t, block, 'Applied. It is on in this app.');
    await shows(t, page.getByRole('group', { name: 'Enabled tags' }), /download\s+Left out[^]*chart(?![^]*Left out)/);
    await shows(
      t,
      page.getByRole('table', { name: 'Resulting tags' }),
      /Left out\s+builtin\/download\s+The site lists[^]*tagsEnabled of this app/,
    );
  });

  await t.test('a number that is none is a fault, and an error names the control', async (t) => {
    await ok('PUT', '/v1/tags/shop/ranked', { priority: 5 });
    const page = await open(t, 'tags/shop/ranked', { refusals: [400] });
    await textbox(page, 'Priority').press('End');
    await page.keyboard.type('-');
    await shows(t, page.locator('.save-bar'), 'Priority: "5-" is not a number.');
    t.ok(await button(page, 'Review and save…').isDisabled());
    await page.keyboard.press('Backspace');
    await page.keyboard.type('.05');
    await save(page);
    t.equal((await read('/v1/tags/shop/ranked')).priority, 5.05);

    await page.getByRole('link', { name: 'New tag' }).click();
    await textbox(page, 'Scope').fill('a.b');
    await textbox(page, 'Tag').fill('c');
    await button(page, 'Review and save…').click();
    await shows(t, dialog(page), /^(?![^]*tags\.0)[^]*Scope: use 1 to 128/);
  });

  await t.test('Enter in a picker counts although its list is still on its way', async (t) => {
    const scopes = ['note', ...Array.from({ length: 35 }, (_, at) => `a${at}-note`)];
    await ok('POST', '/v1/config/apply', { tags: scopes.map((scope) => ({ scope, tag: 'x' })) });
    const page = await open(t, 'apps/demo');
    const picker = page.getByRole('combobox', { name: 'Disable a tag' });
    const waiting = [];
    await page.route(/q=note/, (route) => waiting.push(route));
    await picker.fill('note/x');
    await picker.press('Enter');
    await page.unrouteAll();
    await Promise.allSettled(waiting.map((route) => route.continue()));
    await shows(t, page.getByRole('group', { name: 'Disabled tags' }).getByRole('link'), /^note\/x$/);
  });

  await t.test('the focus goes back to the button after Cancel, and to the heading after a save', async (t) => {
    const page = await open(t, 'apps/north');
    const focused = page.locator(':focus');
    await textbox(page, 'Title').fill('North');
    await button(page, 'Review and save…').press('Enter');
    await dialog(page).waitFor();
    await page.keyboard.press('Escape');
    await shows(t, focused, /^Review and save…$/);
    await save(page);
    await shows(t, focused, /^north$/);
  });

  await t.test('a long list comes in pages, and is searched on the server', async (t) => {
    const apps = Array.from({ length: 120 }, (_, at) => ({ chatAppId: `many-${at}`, title: `Branch ${at}` }));
    await ok('POST', '/v1/config/apply', { apps });
    const page = await open(t, 'apps');
    const items = page.getByRole('navigation', { name: 'All apps' }).getByRole('link');
    await button(page, 'Show more').click();
    await items.nth(99).waitFor();
    t.equal(await items.count(), 100);
    await page.getByRole('searchbox').fill('branch 99 ');
    await shows(t, items, /^many-99\s+Branch 99$/);
    await page.getByRole('searchbox').fill('nothing like it');
    await shows(t, page.getByRole('navigation', { name: 'All apps' }), 'No app matches');
  });

  await t.test('a tag whose title is a script is text on every screen', async (t) => {
    const title = '<script>document.title = "ran"</script><img src=x onerror="document.title = \'ran\'">';
    await ok('PUT', '/v1/tags/odd/one', { tagTitle: title, llmInstructionsMd: title });
    await ok('PUT', '/v1/apps/odd', { features: enabling('odd/one') });
    const page = await open(t, 'tags/odd/one');
    const isText = async (locator) => {
      await shows(t, locator, title);
      t.equal(await page.locator('main script, main img[src]').count(), 0);
    };
    await isText(page.getByRole('navigation', { name: 'All tags' }));
    await textbox(page, 'Title').fill(`${title}!`);
    await button(page, 'Review and save…').click();
    await isText(page.getByRole('region', { name: 'Effect' }));
    await confirm(page, 'Save');
    await openTab(page, 'History');
    await isText(page.locator('.diff'));
    await page.goto(`${url}/#/apps/odd`);
    await page.getByRole('combobox', { name: 'Disable a tag' }).fill('odd');
    await isText(page.getByRole('listbox'));
    await page.getByRole('link', { name: 'Open in the playground' }).click();
    await isText(page.locator('.compiled'));
    t.not(await page.title(), 'ran');
  });
});
