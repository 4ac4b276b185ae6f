import t from 'tap';
import { ADMIN_KEY } from '../../harness/client.ts';
import {
  button,
  needsChromium,
  confirm,
  dialog,
  openTab,
  shows,
  signIn,
  startConsole,
  textbox,
  type,
} from './support.js';

await t.test('access to the console', needsChromium, async (t) => {
  const { open, ok, call, url } = await startConsole(t);
  const issue = (role) => ok('POST', '/v1/keys', { name: `a ${role}`, role });

  await t.test('the page comes with a strict policy', async (t) => {
    const policy = (await call('GET', '/')).headers.get('content-security-policy');
    t.match(policy, /default-src 'none'.*require-trusted-types-for 'script'/);
    t.notMatch(policy, /unsafe|\*/);
  });

  await t.test("the link signs in, and leaves no key in the address or the tab's history", async (t) => {
    const page = await open(t);
    await button(page, 'Sign out').waitFor();
    t.equal(page.url(), `${url}/`);
    const { entries } = await (await page.context().newCDPSession(page)).send('Page.getNavigationHistory');
    t.notMatch(entries.map((entry) => entry.url).join(), ADMIN_KEY);

    await page.reload();
    await button(page, 'Sign out').click();
    await page.getByLabel('API key').waitFor();
    t.equal(await page.evaluate(() => sessionStorage.length + localStorage.length), 0, 'signing out forgets the key');

    await page.goto(`${url}/#key=${ADMIN_KEY}`);
    await button(page, 'Sign out').waitFor();
    t.equal(page.url(), `${url}/`, 'also in a tab that is already open');
  });

  await t.test('the form says why a key will not do, and then opens the page that was asked for', async (t) => {
    const page = await open(t, 'tags/builtin/chart', { key: null, refusals: [401, 403] });
    await signIn(page, 'not-a-key');
    await shows(t, page.getByRole('alert'), 'does not know this key');
    await signIn(page, (await issue('compile')).key);
    await shows(t, page.getByRole('alert'), 'needs a viewer, editor or admin key');
    await signIn(page, ADMIN_KEY);
    await shows(t, page.getByRole('heading', { level: 1 }), 'builtin/chart');
  });

  await t.test(
    'a revoked key ends the session. Its edit can be copied, and the next key does not get it',
    async (t) => {
      const { id, key } = await issue('admin');
      const page = await open(t, 'apps/demo', { key, refusals: [401] });
      await textbox(page, 'Title').fill('Typed before');
      await ok('DELETE', `/v1/keys/${id}`);
      await shows(t, page.getByRole('alert'), 'no longer accepted');
      await page.getByText('Copy your unsaved work').click();
      await shows(t, page.locator('.listing'), 'title: Typed before');
      await signIn(page, (await issue('admin')).key);
      await shows(t, page.locator('.save-bar'), 'No changes');
      t.equal(await textbox(page, 'Title').inputValue(), 'Demo', 'although it has the same name and role');
    },
  );

  await t.test("a link with another key hides the first one's work, until that is back", async (t) => {
    const page = await open(t);
    await type(page, 'Prompt', 'Only for me.');
    await page.goto(`${url}/#key=${(await issue('editor')).key}`);
    await shows(t, textbox(page, 'Prompt'), 'bicycle shop');
    await page.goto(`${url}/#key=${ADMIN_KEY}`);
    await shows(t, textbox(page, 'Prompt'), 'Only for me.');
  });

  await t.test('an admin makes a key, sees its secret once, and revokes it', async (t) => {
    const page = await open(t, 'keys');
    await textbox(page, 'Name').fill('backend');
    await page.getByLabel('Role').selectOption('viewer');
    await button(page, 'Make a key…').click();
    await textbox(page, 'Note').fill('For the shop');
    await confirm(page, 'Make the key');
    const headers = { authorization: `Bearer ${await page.locator('.listing').innerText()}` };
    t.match(await ok('GET', '/v1/me', undefined, headers), { name: 'backend', role: 'viewer' });
    t.match((await ok('GET', '/v1/changes?kind=key')).items[0], { name: 'backend', note: 'For the shop' });

    await page.reload();
    await button(page, 'Revoke backend').click();
    t.equal(await page.locator('.listing').count(), 0);
    await shows(t, dialog(page), 'refused at once');
    await confirm(page, 'Revoke the key');
    t.equal((await call('GET', '/v1/me', undefined, headers)).status, 401);
  });

  await t.test('a viewer sees everything, and can change nothing', async (t) => {
    for (const prompt of ['Old.', 'New.']) await ok('PUT', '/v1/prompts/greeting', { prompt });
    await ok('PUT', '/v1/prompts/greeting/labels/production', { version: 2 });
    const page = await open(t, '', { key: (await issue('viewer')).key });
    const offersNoWrite = async () => {
      const controls = page.locator('main').locator('button, a.button');
      t.notMatch(
        (await controls.allInnerTexts()).join(),
        /New|Store|[sS]ave|Keep|Add|Delete|Roll|Move|Remove|Set on|×/,
      );
    };
    await shows(t, page.getByRole('banner'), /^(?![^]*Keys)[^]*Read-only/);
    await type(page, 'Prompt', 'A viewer may try things out.');
    await shows(t, page.locator('.compiled'), 'A viewer may try things out.');
    await offersNoWrite();

    await page.goto(`${url}/#/apps/demo`);
    await page.getByRole('switch').first().waitFor();
    t.equal(await page.getByRole('article').locator('input:enabled, textarea:enabled').count(), 0);
    await offersNoWrite();

    await page.goto(`${url}/#/prompts/greeting`);
    await type(page, 'Prompt', 'Changed.');
    t.equal(await textbox(page, 'Prompt').innerText(), 'New.');
    await offersNoWrite();

    await openTab(page, 'History');
    await page.getByRole('link', { name: /^Version 1/ }).click();
    await shows(t, page.getByRole('region', { name: 'Version 1' }), 'prompt: Old.');
    await offersNoWrite();
  });
});
