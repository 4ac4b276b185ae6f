import { chromium } from 'playwright-core';
import { ADMIN_KEY } from '../../harness/client.ts';
import { PROMPTC } from '../../harness/command.ts';
import { findProgram, until } from '../../harness/process.ts';
import { needs, service } from '../support/servers.js';

const executablePath = findProgram('chromium');
export const needsChromium = needs('Chromium', executablePath);

/** A real server and a browser. `open` gives a subtest a signed-in tab of its own. */
export async function startConsole(t, { demo = true } = {}) {
  const server = await service(t, { command: [...PROMPTC, 'serve', ...(demo ? ['--demo'] : [])] });
  const browser = await chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] });
  t.teardown(() => browser.close());

  /** The subtest fails on a policy violation, an outside request, or an error other than the `refusals` that it expects. */
  async function open(t, route = '', { key = ADMIN_KEY, refusals = [], ...options } = {}) {
    const context = await browser.newContext({ permissions: ['clipboard-read', 'clipboard-write'], ...options });
    const faults = [];
    await context.route(
      (url) => url.origin !== server.url,
      (outside) => {
        faults.push(`outside request to ${outside.request().url()}`);
        return outside.abort();
      },
    );
    await context.addInitScript(() =>
      addEventListener('securitypolicyviolation', (event) => console.error(`violation of ${event.violatedDirective}`)),
    );
    const page = await context.newPage();
    page.setDefaultTimeout(20_000);
    page.on('pageerror', (error) => faults.push(error.stack));
    page.on('console', (message) => {
      // Chromium logs every answer that is not a success.
      const refusal = /^Failed to load resource: (?:.* status of (\d+)|(net::\w+))/.exec(message.text());
      const expected = refusal && refusals.includes(refusal[2] ?? Number(refusal[1]));
      if (message.type() === 'error' && !expected) faults.push(`${message.text()} (${message.location().url})`);
    });
    t.teardown(async () => {
      await context.close();
      if (faults.length > 0) throw new Error(`The browser reported:\n${faults.join('\n')}`);
    });

    await page.goto(key ? `${server.url}/#key=${encodeURIComponent(key)}` : server.url);
    if (route) await page.goto(`${server.url}/#/${route}`);
    return page;
  }
  return { ...server, open };
}

/** Waits until the element holds the text, and then asserts it, so that a failure shows what is there. */
export async function shows(t, locator, expected) {
  let text = '';
  const holds = async () => {
    text = (await locator.allInnerTexts()).join('\n');
    return typeof expected === 'string' ? text.includes(expected) : expected.test(text);
  };
  await until(() => `expected ${expected}, but the page shows:\n${text}`, holds);
  t.match(text, expected, `shows ${expected}`);
}

export const button = (scope, name) => scope.getByRole('button', { name, exact: true });
export const textbox = (scope, name) => scope.getByRole('textbox', { name, exact: true });
export const openTab = (page, name) => page.getByRole('tab', { name }).click();

/** Replaces the text of a CodeMirror editor, which keeps only the lines in sight in the page. */
export async function type(page, name, text) {
  await textbox(page, name).press('ControlOrMeta+a');
  await (text ? page.keyboard.insertText(text) : page.keyboard.press('Delete'));
}

/** Follows a finding, and types a mark where that puts the cursor. */
export async function markFinding(page, place, mark) {
  await button(page, place).click();
  await page.locator('.cm-content:focus').waitFor();
  await page.keyboard.insertText(mark);
}

export async function pick(page, name, id) {
  await page.getByRole('combobox', { name, exact: true }).fill(id);
  await page.getByRole('listbox').getByText(id, { exact: true }).click();
}

/** Presses the button that goes ahead, and waits for the dialog to close. */
export async function confirm(page, action) {
  await button(page.getByRole('dialog'), action).click();
  await page.getByRole('dialog').waitFor({ state: 'detached' });
}

export const dialog = (page) => page.getByRole('dialog');
export const toast = (page) => page.locator('.toast');
export const compiled = (page) => page.locator('[aria-busy=false] .compiled');
export const result = (page) => page.getByRole('region', { name: 'Result' });

export async function signIn(page, key) {
  await page.getByLabel('API key').fill(key);
  await page.keyboard.press('Enter');
}

export async function startOver(page, start = 'A blank page') {
  await button(page, 'Start over…').click();
  await page.getByLabel(start).check();
  await confirm(page, 'Start over');
}

/** Resolves to the route of the next write, which waits until the test lets it go on. */
export async function holdWrite(page) {
  let hold;
  const held = new Promise((resolve) => (hold = resolve));
  await page.route('**/v1/**', (route) => {
    const [method, url] = [route.request().method(), route.request().url()];
    if (!hold || method === 'GET' || /dryRun|\/(?:compile|lint|test)$/.test(url)) return route.fallback();
    hold(route);
    hold = undefined;
  });
  return { held };
}

export async function save(page) {
  await button(page, 'Review and save…').click();
  await confirm(page, 'Save');
}
