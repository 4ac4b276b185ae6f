import t from 'tap';
import { ADMIN_KEY } from '../../harness/client.ts';
import { button, needsChromium, openTab, save, shows, startConsole, textbox, type } from './support.js';

async function signIn(page, key) {
  await page.getByLabel('API key').fill(key);
  await page.keyboard.press('Enter');
}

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
    await shows(t, page.getByRole('alert'), 'needs a viewer or admin key');
    await signIn(page, ADMIN_KEY);
    await shows(t, page.getByRole('heading', { level: 1 }), 'builtin/chart');
  });

  await t.test('a revoked key ends the session, but not the edit', async (t) => {
    const { id, key } = await issue('admin');
    const page = await open(t, 'apps/demo', { key, refusals: [401] });
    await textbox(page, 'Title').fill('Typed before');
    await ok('DELETE', `/v1/keys/${id}`);
    await button(page, 'Review and save…').click();
    await shows(t, page.getByRole('alert'), 'no longer accepted');
    await signIn(page, ADMIN_KEY);
    await save(page);
    t.match(await ok('GET', '/v1/apps/demo'), { title: 'Typed before' });
  });

  await t.test('a viewer sees everything, and can change nothing', async (t) => {
    for (const prompt of ['Old.', 'New.']) await ok('PUT', '/v1/prompts/greeting', { prompt });
    await ok('PUT', '/v1/prompts/greeting/labels/production', { version: 2 });
    const page = await open(t, '', { key: (await issue('viewer')).key });
    const offersNoWrite = async () => {
      const controls = page.locator('main').locator('button, a.button');
      t.notMatch((await controls.allInnerTexts()).join(), /New|Store|save|Delete|Roll|Move|Remove|Set on|×/);
    };
    await shows(t, page.getByRole('banner'), 'Read-only');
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
