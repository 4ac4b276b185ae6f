import t from 'tap';
import { enabling, tagRef, withoutMeta } from '../support/api.js';
import { button, confirm, needsChromium, openTab, pick, save, shows, startConsole, textbox, type } from './support.js';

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

  await t.test('an edit that lost a race shows the conflict, and keeps what was typed', async (t) => {
    await ok('PUT', '/v1/prompts/race', { prompt: 'Original.' });
    const page = await open(t, 'prompts/race', { refusals: [412] });
    await type(page, 'Prompt', 'Mine.');
    await ok('PUT', '/v1/prompts/race', { prompt: 'Theirs.', defaults: { added: 'by them' } });
    await save(page);
    await shows(t, page.getByRole('alert'), /Conflict[^]*saved version 2 while you were editing version 1[^]*Theirs\./);
    await shows(t, textbox(page, 'Prompt'), 'Mine.');
    t.match(await read('/v1/prompts/race'), { prompt: 'Theirs.' });

    await button(page, 'Keep my edit').click();
    await save(page);
    t.strictSame(await read('/v1/prompts/race'), { name: 'race', prompt: 'Mine.', defaults: { added: 'by them' } });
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
    const page = await open(t, 'apps', { refusals: [412] });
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
    await button(page, 'Save').click();
    await shows(t, page.getByRole('dialog'), 'The app "demo" exists already');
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

  await t.test("the playground's prompt is stored, but not while it is faulty", async (t) => {
    const page = await open(t, '', { refusals: [422] });
    await button(page, 'Store this prompt…').click();
    await textbox(page, 'Name').fill('support');
    await type(page, 'Prompt', '{{#if open}}');
    await shows(t, page.getByRole('list', { name: 'Findings' }), 'template_syntax');
    await button(page, 'Review and save…').click();
    await shows(t, page.getByRole('dialog'), 'The dry run failed');
    t.ok(await button(page, 'Save').isDisabled());
    await confirm(page, 'Cancel');

    await type(page, 'Prompt', '{{slot.care}}');
    await save(page);
    t.match(await read('/v1/prompts/support'), {
      prompt: '{{slot.care}}',
      phases: [{ name: 'apology' }],
      workflow: {},
    });
  });

  await t.test('a tag is deleted, unless it is in use', async (t) => {
    await ok('PUT', '/v1/tags/shop/banner', { usageMode: 'global', llmInstructionsMd: 'Show a banner.' });
    const page = await open(t, 'tags/builtin/chart', { refusals: [404, 409] });
    await button(page, 'Delete…').click();
    await button(page, 'Delete the tag').click();
    await shows(t, page.getByRole('dialog').getByRole('alert'), 'demo');
    await confirm(page, 'Cancel');

    await page.getByRole('link', { name: 'shop/banner' }).click();
    await page.getByRole('heading', { name: 'shop/banner' }).waitFor();
    await button(page, 'Delete…').click();
    await shows(t, page.locator('dialog .removed'), 'Show a banner.');
    await confirm(page, 'Delete the tag');
    t.equal((await call('GET', '/v1/tags/shop/banner')).status, 404);
  });

  await t.test('a long list comes in pages, and is searched on the server', async (t) => {
    const apps = Array.from({ length: 120 }, (_, at) => ({ chatAppId: `many-${at}`, title: `Branch ${at}` }));
    await ok('POST', '/v1/config/apply', { apps });
    const page = await open(t, 'apps');
    const items = page.getByRole('navigation', { name: 'All apps' }).getByRole('link');
    await button(page, 'Show more').click();
    await items.nth(99).waitFor();
    t.equal(await items.count(), 100);
    await page.getByRole('searchbox').fill('branch 99');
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
    await page.getByRole('combobox', { name: 'Disable a tag' }).click();
    await isText(page.getByRole('listbox'));
    await page.getByRole('link', { name: 'Open in the playground' }).click();
    await isText(page.locator('.compiled'));
    t.not(await page.title(), 'ran');
  });
});
