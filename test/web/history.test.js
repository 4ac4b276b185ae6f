import t from 'tap';
import { until } from '../../harness/process.ts';
import { button, confirm, needsChromium, openTab, save, shows, startConsole, textbox } from './support.js';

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

  await t.test('takes a note with a write, which outlives a Cancel', async (t) => {
    const page = await open(t, 'apps/demo');
    await textbox(page, 'Title').fill('Noted');
    await button(page, 'Review and save…').click();
    await textbox(page, 'Note').fill('A better <b>name</b> & more');
    await confirm(page, 'Cancel');
    await save(page);
    await openTab(page, 'History');
    await shows(t, version(page, 2), 'A better <b>name</b> & more');
    await page.getByRole('link', { name: 'Audit log' }).click();
    await shows(t, page.locator('tbody tr').first(), /demo version 2\s+A better <b>name/);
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

  await t.test('the audit log is filtered, and keeps its place over Back and a reload', async (t) => {
    const { key } = await ok('POST', '/v1/keys', { name: 'the importer', role: 'admin' });
    const apps = Array.from({ length: 250 }, (_, at) => ({ chatAppId: `bulk-${at}` }));
    await ok('POST', '/v1/config/apply', { apps }, { authorization: `Bearer ${key}` });
    await ok('PUT', '/v1/apps/later', {});
    const page = await open(t, 'audit');
    const rows = page.locator('[aria-busy=false] tbody tr');
    await page.getByLabel('Kind').selectOption('Apps');
    await textbox(page, 'By').pressSequentially('the importer ');
    await shows(t, rows.first(), 'bulk-249');
    await page.getByRole('link', { name: 'Older' }).click();
    await shows(t, rows.first(), 'bulk-149');

    const link = page.getByRole('link', { name: 'bulk-60', exact: true });
    const isInSight = async () => {
      const top = async () => (await link.boundingBox()).y;
      await until('the row is in sight', async () => (await top()) < page.viewportSize().height);
      t.ok((await top()) > 0, 'the row is in sight');
    };
    await link.click();
    await page.getByRole('heading', { name: 'bulk-60' }).waitFor();
    await page.goBack();
    await isInSight();
    await page.reload();
    await isInSight();

    await textbox(page, 'Id').fill('bulk-7');
    await shows(t, rows, /^\d+\s+Created app\s+bulk-7 version 1[^\n]*$/);
  });
});
