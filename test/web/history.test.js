import t from 'tap';
import { button, confirm, needsChromium, shows, startConsole, textbox } from './support.js';

const version = (page, number) =>
  page.getByRole('navigation', { name: 'Versions' }).getByRole('link', { name: `Version ${number}` });

await t.test('the history', needsChromium, async (t) => {
  const { open, ok } = await startConsole(t);

  await t.test('shows what a version changed, and rolls back after a dry run', async (t) => {
    const original = await ok('GET', '/v1/tags/builtin/chart');
    await ok('PUT', '/v1/tags/builtin/chart', { ...original, tagTitle: 'Graphs' });
    const page = await open(t, 'tags/builtin/chart?history');
    await shows(t, page.locator('.diff .removed, .diff .added'), /^-\s+tagTitle: Charts\s+\+\s+tagTitle: Graphs$/);

    await version(page, 1).click();
    await button(page, 'Roll back to this version…').click();
    await shows(t, page.getByRole('region', { name: 'Effect' }), /1 app change\s+demo[^]*\+\s+- \*\*Charts:/);
    await confirm(page, 'Roll back');
    await shows(t, version(page, 3), 'Current');
    t.match(await ok('GET', '/v1/tags/builtin/chart'), { tagTitle: 'Charts', meta: { version: 3 } });
  });

  await t.test('does not roll back over a version that was not seen', async (t) => {
    for (const title of ['One', 'Two']) await ok('PUT', '/v1/apps/busy', { title });
    const page = await open(t, 'apps/busy?history=1', { refusals: [412] });
    await button(page, 'Roll back to this version…').click();
    await ok('PUT', '/v1/apps/busy', { title: 'Three' });
    await button(page, 'Roll back').click();
    await shows(t, page.getByRole('dialog'), /title: Three[^]*is now at version 3/);
    t.match(await ok('GET', '/v1/apps/busy'), { title: 'Three' });
  });

  await t.test('sets, moves and removes a label', async (t) => {
    for (const prompt of ['Old.', 'New.']) await ok('PUT', '/v1/prompts/greeting', { prompt });
    const labels = async () => (await ok('GET', '/v1/prompts/greeting')).meta.labels;
    const page = await open(t, 'prompts/greeting?history=1');
    await textbox(page, 'New label').fill('production');
    await button(page, 'Set on version 1…').click();
    await confirm(page, 'Set the label');
    await shows(t, version(page, 1), 'production');

    await version(page, 2).click();
    await button(page, 'Move production to version 2…').click();
    await shows(t, page.getByRole('dialog'), /-\s+prompt: Old\.\s+\+\s+prompt: New\./);
    await confirm(page, 'Move the label');
    t.strictSame(await labels(), { production: 2 });

    await button(page, 'Remove production').click();
    await confirm(page, 'Remove the label');
    t.strictSame(await labels(), {});
  });

  await t.test('does not move a label over a move that was not seen', async (t) => {
    for (const prompt of ['One.', 'Two.', 'Three.']) await ok('PUT', '/v1/prompts/raced', { prompt });
    const move = (to) => ok('PUT', '/v1/prompts/raced/labels/live', { version: to });
    const labels = async () => (await ok('GET', '/v1/prompts/raced')).meta.labels;
    await move(2);
    const page = await open(t, 'prompts/raced?history=3', { refusals: [412] });
    await button(page, 'Move live to version 3…').click();
    await move(1);
    await button(page, 'Move the label').click();
    await shows(t, page.getByRole('dialog'), /from version 1 to 3[^]*-\s+prompt: One\.[^]*now points to version 1/);
    t.strictSame(await labels(), { live: 1 });
    await confirm(page, 'Move the label');
    t.strictSame(await labels(), { live: 3 });
  });

  await t.test('reaches a version beyond the first page', async (t) => {
    for (let at = 1; at <= 52; at++) await ok('PUT', '/v1/apps/old', { title: `Take ${at}` });
    const page = await open(t, 'apps/old?history=2');
    await shows(t, page.locator('.diff'), /-\s+title: Take 1\s+\+\s+title: Take 2$/);
  });

  await t.test('the audit log leads to a deleted document, which is restored', async (t) => {
    await ok('PUT', '/v1/apps/gone', { title: 'Missed' });
    await ok('DELETE', '/v1/apps/gone');
    const page = await open(t, 'audit', { refusals: [404] });
    const newest = page.locator('tbody tr').first();
    await shows(t, newest, /Deleted app\s+gone version 1\s+admin/);
    await newest.getByRole('link').click();
    await button(page, 'Restore this version…').click();
    await confirm(page, 'Restore');
    t.match(await ok('GET', '/v1/apps/gone'), { title: 'Missed' });

    await ok('POST', '/v1/keys', { name: 'nightly', role: 'viewer' });
    await page.getByRole('link', { name: 'Audit log' }).click();
    await shows(t, newest, /Created key\s+nightly viewer \w+\s+admin/);
    await shows(t, page.locator('tbody tr').nth(1), /Restored app\s+gone version 2, from version 1/);
  });
});
