import t from 'tap';
import { enabling } from '../support/api.js';
import { button, confirm, dialog, needsChromium, shows, startConsole, textbox, type } from './support.js';

const card = (page, name) => page.getByRole('region', { name });

await t.test('the releases', needsChromium, async (t) => {
  const { open, ok } = await startConsole(t, { demo: false });
  const tests = [{ name: 'knows refunds', request: { chatAppId: 'shop' }, expect: { contains: ['days'] } }];
  const store = (prompt, query = '') => ok('PUT', `/v1/prompts/support${query}`, { prompt, tests });
  const tag = (days) => ok('PUT', '/v1/tags/shop/refund', { llmInstructionsMd: `Within ${days} days.` });
  const standing = async () =>
    (await ok('GET', '/v1/labels/production/documents')).items
      .filter(({ live }) => live)
      .map(({ id, live, rollout }) => `${id} ${live}${rollout ? ` ${rollout.percent}% ${rollout.version}` : ''}`);
  await tag(30);
  await ok('PUT', '/v1/apps/shop', { features: enabling('shop/refund') });
  await store('One.');

  await t.test('a first release', async (t) => {
    const page = await open(t, 'releases');
    await page.getByRole('link', { name: 'production' }).click();
    for (const name of ['prompt support', 'tag shop/refund']) await page.getByLabel(`Pick ${name}`).check();
    await button(page, 'Release to all…').click();
    await shows(t, dialog(page), /support from no label to version 1[^]*1 test, none failed/);
    await confirm(page, 'Release');
    await shows(t, card(page, 'Live and up to date'), /support Live: version 1[^]*shop\/refund Live: version 1/);
  });

  await t.test('to a share, to all, and back', async (t) => {
    await store('Two.', '?note=Friendlier');
    await tag(60);
    const page = await open(t, 'releases');
    await shows(t, card(page, 'Waiting'), /support Live: version 1\s+Version 2 by admin[^]*Friendlier[^]*shop\/refund/);
    await button(card(page, 'Waiting'), 'Pick all').click();
    await shows(t, page.locator('.save-bar'), '2 documents picked');
    await store('Saved after the pick.');
    await page.reload();
    await shows(t, card(page, 'Waiting'), 'Version 3 by admin');
    await shows(t, card(page, 'Picked'), /support\s+version 2/);

    await textbox(page, 'Share in percent').fill('25');
    await button(page, 'Release to a share…').click();
    await shows(t, dialog(page), /25% of the rollout keys[^]*\+\s+prompt: Two\.[^]*1 app change\s+shop at production/);
    await textbox(page, 'Note').fill('Longer refunds');
    await confirm(page, 'Release');
    t.strictSame(await standing(), ['support 1 25% 2', 'shop/refund 1 25% 2']);

    await textbox(card(page, 'Rolling out to 25%'), 'Share in percent').fill('50');
    await button(page, 'Change the share…').click();
    await confirm(page, 'Release');
    await button(card(page, 'Rolling out to 50%'), 'Finish it…').click();
    await confirm(page, 'Release');
    t.strictSame(await standing(), ['support 2', 'shop/refund 2']);

    await shows(t, card(page, 'Past releases'), /To all, from 50%[^]*To 50%, from 25%[^]*To 25%[^]*Longer refunds/);
    await button(page, 'Take back…').click();
    await shows(t, dialog(page), 'support from version 2 to version 1 Goes back');
    await confirm(page, 'Take it back');
    t.strictSame(await standing(), ['support 1', 'shop/refund 1']);
  });

  await t.test("another label's version is picked, and a rollout is ended", async (t) => {
    await ok('PUT', '/v1/prompts/support/labels/staging', { version: 2 });
    const page = await open(t, 'releases/production');
    await page.getByLabel('Pick prompt support').check();
    await page.getByLabel('Version of support').selectOption('Version 2 (staging)');
    await button(page, 'Release to a share…').click();
    await confirm(page, 'Release');
    t.strictSame(await standing(), ['support 1 10% 2', 'shop/refund 1']);
    await button(page, 'End it…').click();
    await confirm(page, 'End the rollout');
    t.strictSame(await standing(), ['support 1', 'shop/refund 1']);
  });

  await t.test(
    'a rollout that someone has finished is not said to be ended, and a stale way back is withdrawn',
    async (t) => {
      const release = (version, percent) =>
        ok('POST', '/v1/releases', {
          label: 'production',
          documents: [{ kind: 'prompt', id: 'support', version }],
          percent,
        });
      await release(2, 10);
      const page = await open(t, 'releases/production', { refusals: [412] });
      await button(page, 'End it…').click();
      await textbox(page, 'Note').fill('Only for the end');
      await release(2, 100);
      await button(page, 'End the rollout').click();
      await shows(t, dialog(page), 'All of production has these versions by now');
      await confirm(page, 'Cancel');

      await shows(t, card(page, 'Past releases').getByRole('group').first(), 'To all, from 10%');
      await button(page, 'Take back…').first().click();
      t.equal(await textbox(page, 'Note').inputValue(), '');
      await release(3);
      await button(page, 'Take it back').click();
      await shows(t, dialog(page), /The dry run failed[^]*now points to version 3/);
      t.ok(await button(page, 'Take it back').isDisabled());
      await release(1);
    },
  );

  await t.test('a failed test stops it, unless an admin overrules that', async (t) => {
    await store('For {{plan}}.');
    const { key } = await ok('POST', '/v1/keys', { name: 'writer', role: 'editor' });
    const editor = await open(t, 'releases', { key });
    await editor.getByLabel('Pick prompt support').check();
    await button(editor, 'Show the impact…').click();
    await shows(t, dialog(editor), /failed[^]*knows refunds[^]*Callers must now send plan/);
    t.strictSame(await dialog(editor).locator('footer button, footer input').allInnerTexts(), ['Close']);

    const page = await open(t, 'releases');
    await page.getByLabel('Pick prompt support').check();
    await button(page, 'Release to all…').click();
    await shows(t, dialog(page), 'knows refunds');
    t.ok(await button(page, 'Release').isDisabled());
    await page.getByLabel('Go ahead although tests fail').check();
    await confirm(page, 'Release');
    await shows(t, card(page, 'Past releases').getByRole('group').first(), 'Forced');
    await ok('PUT', '/v1/prompts/support/labels/production', { version: 1 });
  });

  await t.test('so it does in the review of an edit that goes live, and when a label is removed', async (t) => {
    const page = await open(t, 'apps/shop', { refusals: [412, 422] });
    await button(page, 'Remove shop/refund').click();
    await button(page, 'Review and save…').click();
    await shows(t, dialog(page), /failed[^]*knows refunds[^]*It goes live at production and staging/);
    t.ok(await button(page, 'Save').isDisabled());

    await ok('PUT', '/v1/tags/shop/refund/labels/staging', { version: 1 });
    await ok('PUT', '/v1/tags/shop/refund', { llmInstructionsMd: 'Never.' });
    await page.goto(page.url().replace('apps/shop', 'tags/shop/refund?history'));
    await button(page, 'Remove production').click();
    await shows(t, dialog(page), /newest version[^]*\+\s+llmInstructionsMd: Never\./);
    await button(page, 'Remove the label').click();
    await shows(t, card(page, 'Test results'), 'knows refunds');
    await page.getByLabel('Go ahead although tests fail').check();

    const tests = [{ name: 'came later', request: { chatAppId: 'shop' }, expect: { contains: ['days'] } }];
    await ok('POST', '/v1/config/apply?label=production', { prompts: [{ name: 'later', prompt: '', tests }] });
    await button(page, 'Remove the label').click();
    await shows(t, dialog(page), 'has changed since');
    await button(page, 'Remove the label').click();
    await shows(t, card(page, 'Test results'), 'came later');
    await page.getByLabel('Go ahead although tests fail').check();
    await confirm(page, 'Remove the label');
    t.strictSame(await standing(), ['later 1', 'support 1']);
  });

  await t.test('on a phone, no screen or dialog is wider than the screen, or cut off', async (t) => {
    const long = 'W'.repeat(128);
    const { key } = await ok('POST', '/v1/keys', { name: long, role: 'admin' });
    const write = (method, path, body) => ok(method, path, body, { authorization: `Bearer ${key}` });
    const lines = (word) => Array.from({ length: 40 }, (_, at) => `${word} ${at}`).join('\n');
    await write('PUT', `/v1/tags/${long}/${long}?note=${long}`, { llmInstructionsMd: lines('Old') });
    await write('PUT', `/v1/apps/${long}`, { features: enabling(`${long}/${long}`) });
    await write('PUT', `/v1/prompts/${long}`, { prompt: `{{${long}}}`, defaults: { [long]: 'x' } });
    await write('PUT', `/v1/prompts/${long}/labels/${long}`, { version: 1 });
    await write('PUT', `/v1/prompts/${long}`, { prompt: `{{${long}}}!`, defaults: { [long]: 'x' } });

    const page = await open(t, '', { key, viewport: { width: 360, height: 640 } });
    const fits = async (where) => {
      const cut = await page.evaluate(() =>
        [document.documentElement, ...document.querySelectorAll('dialog, .dialog-body, .diff, .audit, .card')]
          .filter(
            (each) =>
              each.scrollWidth > each.clientWidth || (each.matches('.diff') && each.scrollHeight > each.clientHeight),
          )
          .map((each) => each.className || each.tagName),
      );
      t.strictSame(cut, [], where);
    };
    for (const [route, sign] of [
      [`?app=${long}&prompt=${long}`, '[aria-busy=false] .compiled'],
      ['audit', 'tbody'],
      ['keys', '.standing'],
      [`releases/${long}`, '.fold'],
      [`apps/${long}`, '.decisions'],
      [`prompts/${long}?history`, '.diff'],
      [`tags/${long}/${long}`, '.editor'],
    ]) {
      await page.goto(`${new URL(page.url()).origin}/#/${route}`);
      await page.locator(sign).first().waitFor();
      await fits(route.replaceAll(long, 'long'));
    }
    await type(page, 'Instructions', lines('New'));
    await button(page, 'Review and save…').click();
    await shows(t, dialog(page), 'New 39');
    await fits('the review');
  });
});
