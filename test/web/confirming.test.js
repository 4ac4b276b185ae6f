import t from 'tap';
import { enabling } from '../support/api.js';
import {
  button,
  confirm,
  dialog,
  holdWrite,
  needsChromium,
  openTab,
  shows,
  startConsole,
  textbox,
  toast,
} from './support.js';

const versions = (page) => page.getByRole('navigation', { name: 'Versions' });
const BAD_GATEWAY = { status: 502, body: 'Bad Gateway' };

await t.test('what is confirmed is what was shown', needsChromium, async (t) => {
  const { open, ok, call, url } = await startConsole(t);
  const store = (name, prompt) => ok('PUT', `/v1/prompts/${name}`, { prompt });
  const move = (name, version) => ok('PUT', `/v1/prompts/${name}/labels/production`, { version });
  const live = async (name) => (await ok('GET', `/v1/prompts/${name}`)).meta.labels.production;

  /** Production is at 2 of 3 versions, and the dialog to move it to 3 is open. Then someone else saves version 4. */
  async function aboutToMove(t, name, refusals) {
    for (const prompt of ['One.', 'Two.', 'Three.']) await store(name, prompt);
    await move(name, 2);
    const page = await open(t, `prompts/${name}`, { refusals });
    await openTab(page, 'History');
    await button(page, 'Move production to version 3…').click();
    await shows(t, dialog(page), /from version 2 to version 3[^]*prompt: Three\./);
    await store(name, 'Unseen.');
    return page;
  }

  await t.test('a move keeps its version after a conflict, which it shows', async (t) => {
    const page = await aboutToMove(t, 'raced', [412]);
    await move('raced', 1);
    await button(page, 'Move the label').dblclick();
    await shows(t, dialog(page), /from version 1 to version 3[^]*-\s+prompt: One\.[^]*has changed since/);
    t.equal(await live('raced'), 1);
    await shows(t, versions(page), /Version 4\s+Current/);
    await confirm(page, 'Move the label');
    t.equal(await live('raced'), 3);
  });

  await t.test('and after a 502', async (t) => {
    const page = await aboutToMove(t, 'failed', [502]);
    const { held } = await holdWrite(page);
    await button(page, 'Move the label').click();
    await (await held).fulfill(BAD_GATEWAY);
    await shows(t, dialog(page), /answered 502\. Nothing is written so far/);
    await shows(t, versions(page), /Version 4\s+Current/);
    await confirm(page, 'Move the label');
    t.equal(await live('failed'), 3);
  });

  await t.test('Back closes the dialog', async (t) => {
    const page = await aboutToMove(t, 'left');
    await page.goBack();
    await dialog(page).waitFor({ state: 'detached' });
    t.equal(await live('left'), 2);
  });

  await t.test('a write that changes nothing of what is shown does not ask again', async (t) => {
    const page = await aboutToMove(t, 'calm', [412]);
    await confirm(page, 'Move the label');
    t.equal(await live('calm'), 3);
  });

  await t.test("History follows someone else's save and move, and does not remove their release unseen", async (t) => {
    await store('shared', 'One.');
    await move('shared', 1);
    const page = await open(t, 'prompts/shared', { refusals: [412] });
    await textbox(page, 'Prompt').waitFor();
    await store('shared', 'Two.');
    await move('shared', 2);
    await openTab(page, 'History');
    await shows(t, versions(page), /^Version 2\s+Current\s+production\s[^]*Version 1\s+admin/);
    await versions(page).getByRole('link', { name: 'Version 1' }).click();
    await page.getByRole('region', { name: 'Version 1' }).getByLabel('Changes since').check();
    await shows(t, page.locator('.diff'), /-\s+prompt: One\.\s+\+\s+prompt: Two\./);

    await button(page, 'Remove production').click();
    await shows(t, dialog(page), 'from version 2 to no label');
    await store('shared', 'Three.');
    await move('shared', 3);
    await button(page, 'Remove the label').click();
    await shows(t, dialog(page), /from version 3 to no label[^]*has changed since/);
    t.equal(await live('shared'), 3);
  });

  await t.test('a review that has been overtaken shows the new effect first', async (t) => {
    await ok('PUT', '/v1/tags/shop/order', { llmInstructionsMd: 'Old.' });
    await ok('PUT', '/v1/apps/north', { features: enabling('shop/order') });
    const page = await open(t, 'tags/shop/order', { refusals: [412] });
    await textbox(page, 'Title').fill('Orders');
    await button(page, 'Review and save…').click();
    await shows(t, dialog(page), 'The blocks of 1 app change');
    await ok('PUT', '/v1/apps/south', { features: enabling('shop/order') });
    await button(page, 'Save').click();
    await shows(t, dialog(page), /north, south[^]*has changed since/);
    t.equal((await ok('GET', '/v1/tags/shop/order')).meta.version, 1);
    await confirm(page, 'Save');
    t.equal((await ok('GET', '/v1/tags/shop/order')).tagTitle, 'Orders');
  });

  await t.test('so does a rollback, and one that changes nothing says so', async (t) => {
    for (const title of ['One', 'Two']) await ok('PUT', '/v1/apps/busy', { title });
    const page = await open(t, 'apps/busy?history=1', { refusals: [412] });
    await button(page, 'Roll back to this version…').click();
    await shows(t, dialog(page), 'title: Two');
    await ok('PUT', '/v1/apps/busy', { title: 'Three' });
    await button(page, 'Roll back').click();
    await shows(t, dialog(page), /title: Three[^]*has changed since/);
    await ok('PUT', '/v1/apps/busy', { title: 'One' });
    await button(page, 'Roll back').click();
    await shows(t, dialog(page), 'Nothing would change');
    await confirm(page, 'Done');
    await shows(t, toast(page), /^Nothing changed\.$/);
    t.equal((await ok('GET', '/v1/apps/busy')).meta.version, 4);
  });

  await t.test('a write that has been sent cannot be cancelled, and its failure is shown', async (t) => {
    await store('slow', 'One.');
    const page = await open(t, 'prompts/slow?history', { refusals: [502] });
    const starts = {
      'Set the label': async () => {
        await textbox(page, 'New label').fill('live');
        await page.keyboard.press('Enter');
      },
      'Delete the prompt': () => button(page, 'Delete…').click(),
      Save: async () => {
        await openTab(page, 'Settings');
        await textbox(page, 'Description').fill('Slow');
        await button(page, 'Review and save…').click();
      },
    };
    for (const [action, start] of Object.entries(starts)) {
      await start();
      const { held } = await holdWrite(page);
      await button(page, action).click();
      const write = await held;
      await shows(t, dialog(page), 'can no longer be cancelled');
      t.ok(await button(page, 'Cancel').isDisabled());
      for (const key of ['Escape', 'Escape']) await page.keyboard.press(key);
      await write.fulfill(BAD_GATEWAY);
      await shows(t, dialog(page), 'answered 502');
      await confirm(page, 'Cancel');
    }
  });

  await t.test('after Back, a slow save keeps what is typed next, and does not hide a failure', async (t) => {
    await ok('PUT', '/v1/apps/slow', {});
    const page = await open(t, 'apps/slow?history', { refusals: [502] });
    const leaveDuringSave = async (title) => {
      await openTab(page, 'Settings');
      await textbox(page, 'Title').fill(title);
      await button(page, 'Review and save…').click();
      const { held } = await holdWrite(page);
      await button(page, 'Save').click();
      const write = await held;
      await page.goBack();
      await versions(page).waitFor();
      return write;
    };
    await (await leaveDuringSave('Lost')).fulfill(BAD_GATEWAY);
    await shows(t, page.getByRole('alert'), /did not go through.*502/);

    const write = await leaveDuringSave('Sent');
    await page.goForward();
    await textbox(page, 'Title').fill('Typed next');
    await write.continue();
    await shows(t, page.getByRole('article'), /Version 2 by admin[^]*What you typed is still here/);
    t.equal(await textbox(page, 'Title').inputValue(), 'Typed next');
    t.equal((await ok('GET', '/v1/apps/slow')).title, 'Sent');
  });

  await t.test(
    'a save that a reload cut short is no conflict, and one under way is not retried with the next key',
    async (t) => {
      await ok('PUT', '/v1/apps/cut', {});
      const page = await open(t, 'apps/cut', { refusals: [412] });
      const sendSave = async (title) => {
        await textbox(page, 'Title').fill(title);
        await button(page, 'Review and save…').click();
        const { held } = await holdWrite(page);
        await button(page, 'Save').click();
        return held;
      };
      await (await sendSave('Landed')).fetch();
      await page.reload();
      await shows(t, page.getByRole('article'), /^(?![^]*Conflict)[^]*Version 2[^]*No changes/);

      const write = await sendSave('Not theirs');
      const { key } = await ok('POST', '/v1/keys', { name: 'next', role: 'admin' });
      await page.goto(`${url}/#key=${key}`);
      await shows(t, page.getByRole('banner'), 'next');
      await write.continue();
      await shows(t, page.getByRole('alert'), 'Another key has signed in');
      t.equal((await ok('GET', '/v1/apps/cut')).title, 'Landed');
    },
  );

  await t.test('a write whose answer was lost is found to be made', async (t) => {
    const page = await open(t, 'apps?new', { refusals: [404, 412, 'net::ERR_FAILED'] });
    const loseAnswer = async (action, meanwhile) => {
      const { held } = await holdWrite(page);
      await button(page, action).click();
      const write = await held;
      await write.fetch();
      await meanwhile?.();
      await write.abort();
    };
    await textbox(page, 'App id').fill('lost');
    await button(page, 'Review and save…').click();
    await loseAnswer('Save');
    await shows(t, toast(page), 'Saved as version 1.');
    await shows(t, page.getByRole('heading', { level: 1 }), 'lost');

    await button(page, 'Delete…').click();
    await loseAnswer('Delete the app', () => page.route('**/v1/revision', (route) => route.abort()));
    await shows(t, dialog(page), 'it is not known whether this was written');
    await page.unroute('**/v1/revision');
    await confirm(page, 'Delete the app');
    await shows(t, toast(page), 'Deleted lost.');
    t.equal((await call('GET', '/v1/apps/lost')).status, 404);
  });
});
