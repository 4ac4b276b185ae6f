import t from 'tap';
import { enabling } from '../support/api.js';
import { button, confirm, needsChromium, startConsole, textbox } from '../web/support.js';

const tags = Array.from({ length: 1000 }, (_, at) => ({
  scope: 'shop',
  tag: `t${at}`,
  llmInstructionsMd: `Write widget ${at} like so.\n- One rule.\n- Another rule.`,
  usageMode: at === 0 ? 'global' : 'chat-app',
}));
const apps = Array.from({ length: 10_000 }, (_, at) => ({
  chatAppId: `app-${at}`,
  features: enabling(...[1, 7, 13, 31, 57].map((step) => `shop/t${1 + ((at * step + step) % 999)}`)),
}));

await t.test('a store of 10,000 apps and 1,000 tags', needsChromium, async (t) => {
  const { open, ok, url } = await startConsole(t, { demo: false });
  await ok('POST', '/v1/config/apply', { tags, apps });

  await t.test('never puts more than a page of them on screen', async (t) => {
    const page = await open(t, '?app=app-9876');
    const sight = (selector, text) =>
      page.waitForFunction(([at, part]) => document.querySelector(at)?.textContent.includes(part), [selector, text]);
    const timed = async (name, act, selector, text) => {
      const start = performance.now();
      await act();
      await sight(selector, text);
      t.comment(`${name}: ${Math.round(performance.now() - start)} ms`);
      t.ok((await page.locator('body *').count()) < 2000, `the page is small after ${name}`);
    };

    await sight('.compiled', 'Write widget 0');
    await textbox(page, 'Prompt').press('ControlOrMeta+Home');
    await timed('a keystroke to its result', () => page.keyboard.insertText('§'), '.compiled', '§');
    await timed('loading the console', () => page.reload(), '.compiled', '§');
    await timed('the list of apps', () => page.goto(`${url}/#/apps`), '.document-list', 'app-0');
    await timed('a search', () => page.getByRole('searchbox').fill('9999'), '.document-list', 'app-9999');

    await page.goto(`${url}/#/tags/shop/t0`);
    await textbox(page, 'Title').fill('Changed');
    await timed('a dry run for every app', () => button(page, 'Review and save…').click(), 'dialog', '10,000 apps');
    t.ok((await page.locator('dialog *').count()) < 500, 'apps that change alike are one entry');
    await timed('saving it', () => confirm(page, 'Save'), '.toast', 'Saved');

    await ok('POST', '/v1/config/apply?label=production', { apps });
    await ok('POST', '/v1/config/apply', { apps: apps.map((app) => ({ ...app, title: 'New' })) });
    await timed('the releases', () => page.goto(`${url}/#/releases`), '[aria-label="Past releases"]', 'app-0');
    const pickAll = () => button(page.getByRole('region', { name: 'Waiting' }), 'Pick all').click();
    await timed('picking every app', pickAll, '.save-bar', '10,000');
    await timed('the plan of their release', () => button(page, 'Release to all…').click(), 'dialog', '10,000 doc');
    await timed('releasing them', () => confirm(page, 'Release'), '.toast', 'Released');
  });
});
