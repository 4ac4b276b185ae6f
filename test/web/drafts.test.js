import t from 'tap';
import { ADMIN_KEY } from '../../harness/client.ts';
import { tagRef, withoutMeta } from '../support/api.js';
import {
  button,
  compiled,
  confirm,
  dialog,
  needsChromium,
  openTab,
  pick,
  result,
  save,
  shows,
  signIn,
  startConsole,
  startOver,
  textbox,
  toast,
  type,
} from './support.js';

await t.test('no work is lost', needsChromium, async (t) => {
  const { open, ok, url } = await startConsole(t);
  const read = async (path) => withoutMeta(await ok('GET', path));
  const keepMine = async (page) => {
    await button(page, 'Review and save…').click();
    await button(page, 'Keep my edit').click();
    await save(page);
  };

  await t.test('one prohibits a tag while the other removes the last disabled one', async (t) => {
    const [tagsDisabled, tagsProhibited] = [[tagRef('builtin/image')], [tagRef('builtin/download')]];
    await ok('PUT', '/v1/site', { features: { tags: { tagsDisabled } } });
    const page = await open(t, 'site');
    await button(page, 'Remove builtin/image').click();
    await ok('PUT', '/v1/site', { features: { tags: { tagsDisabled, tagsProhibited } } });
    await keepMine(page);
    t.strictSame(await read('/v1/site'), { features: { tags: { tagsProhibited } } });
  });

  await t.test("one's wording meets the other's switch", async (t) => {
    const app = (more) => ({ features: { agentInstructionAssistance: { enabled: true, ...more } } });
    await ok('PUT', '/v1/apps/worded', app());
    const page = await open(t, 'apps/worded');
    await page.getByText('Own wording').last().click();
    await textbox(page, 'Valid JSON line: wording').fill('JSON only.');
    await ok('PUT', '/v1/apps/worded', app({ jsonOnlyImperativeInstructionLine: true }));
    await keepMine(page);
    t.strictSame(
      (await read('/v1/apps/worded')).features,
      app({ jsonOnlyImperativeInstructionLine: { enabled: true, line: 'JSON only.' } }).features,
    );
  });

  await t.test('different lines merge, and a real clash is shown as one', async (t) => {
    await ok('PUT', '/v1/prompts/race', { prompt: 'One.\nTwo.\n\nThree.' });
    const page = await open(t, 'prompts/race', { refusals: [412] });
    await type(page, 'Prompt', 'My one.\nTwo.\n\nMy three.');
    await button(page, 'Review and save…').click();
    await textbox(page, 'Note').fill('Mine');
    await ok('PUT', '/v1/prompts/race', { prompt: 'One.\nTheir two.\n\nTheir three.', defaults: { added: 1 } });
    await button(page, 'Save').click();
    await shows(t, page.locator(':focus'), /Conflict[^]*saved version 2 while you were editing version 1/);
    const clash = page.getByRole('group', { name: /^Clash/ });
    await shows(t, clash, /^Prompt, line 4[^]*It was\s+Three\.\s+Mine\s+My three\.\s+Theirs\s+Their three\.$/);
    t.ok(await button(page, 'Keep my edit').isDisabled());

    await clash.getByLabel('Theirs').check();
    await keepMine(page);
    t.match(await ok('GET', '/v1/prompts/race'), {
      prompt: /^My one\.\nTheir two\.\n\nTheir three\.$/,
      defaults: { added: 1 },
      meta: { note: 'Mine' },
    });
  });

  await t.test('a reload keeps drafts and the playground, and Sign out asks first', async (t) => {
    const page = await open(t);
    const asked = [];
    let agrees = false;
    page.on('dialog', (question) => {
      if (question.type() === 'confirm') asked.push(question.message());
      return agrees || question.type() === 'beforeunload' ? question.accept() : question.dismiss();
    });
    await type(page, 'Prompt', 'Typed here.');
    await type(page, 'State', '{"half": ');
    await button(page, 'Sign out').click();
    t.match(asked, [/discard.*playground/]);

    await page.goto(`${url}/#/apps/demo`);
    await textbox(page, 'Title').fill('Typed there');
    await page.reload();
    t.equal(await textbox(page, 'Title').inputValue(), 'Typed there');
    await page.getByRole('link', { name: 'Playground', exact: true }).click();
    await shows(t, textbox(page, 'Prompt'), 'Typed here.');
    await shows(t, textbox(page, 'State'), '{"half":');

    agrees = true;
    await button(page, 'Sign out').click();
    await signIn(page, ADMIN_KEY);
    await shows(t, textbox(page, 'Prompt'), 'bicycle shop');
  });

  await t.test('says when the browser cannot keep a draft', async (t) => {
    const page = await open(t, 'apps/demo');
    await textbox(page, 'Title').fill('Kept');
    await page.evaluate(() => sessionStorage.setItem('ballast', 'x'.repeat(5_200_000)));
    await textbox(page, 'Title').fill('long '.repeat(20_000));
    await shows(t, page.locator('.troubles'), 'a reload would lose it');
  });

  await t.test('a look at another "Decided by" clears nothing', async (t) => {
    await ok('PUT', '/v1/apps/undecided', {});
    const page = await open(t, 'apps/undecided');
    const decidedBy = (name) => page.getByLabel(name, { exact: true }).check();
    await decidedBy('The site, with changes');
    await page.getByText('Own wording').last().click();
    await textbox(page, 'Valid JSON line: wording').fill('JSON only.');
    await decidedBy('The site');
    await page.reload();
    for (const mode of ['This app', 'The site, with changes']) await decidedBy(mode);
    await pick(page, 'Enable a tag', 'builtin/chart');
    for (const name of ["Use the site's list", 'Use its own list again']) await button(page, name).click();
    await save(page);
    t.strictSame((await read('/v1/apps/undecided')).features, {
      agentInstructionAssistance: { inherit: true, jsonOnlyImperativeInstructionLine: { line: 'JSON only.' } },
      tags: { tagsEnabled: [tagRef('builtin/chart')] },
    });
  });

  const storeAs = async (page, name) => {
    await button(page, 'Store this prompt…').click();
    await textbox(page, 'Name').fill(name);
    await shows(t, dialog(page), `name: ${name}`);
    await confirm(page, 'Save');
  };

  await t.test("what is stored is what was tried: all of it, and none of the example's", async (t) => {
    const page = await open(t, 'prompts?new', { refusals: [404, 422] });
    await type(page, 'Prompt', 'Another draft.');
    await page.getByRole('link', { name: 'Playground', exact: true }).click();
    await compiled(page).waitFor();
    await type(page, 'Prompt', 'My own, for {{who}}.');
    await textbox(page, 'Token budget').fill('900');
    await openTab(page, 'Other fields');
    await type(page, 'Other fields', '{"maxTokens": 5000}');
    await shows(t, result(page), '"maxTokens" is also set in the prompt');
    await type(page, 'Other fields', '{"defaults": {"who": "you"}, "locale": "de"}');
    await shows(t, compiled(page), /^My own, for you\./);
    const tried = await compiled(page).textContent();
    await storeAs(page, 'own');
    t.strictSame(await read('/v1/prompts/own'), {
      name: 'own',
      prompt: 'My own, for {{who}}.',
      maxTokens: 900,
      defaults: { who: 'you' },
    });
    t.equal((await ok('POST', '/v1/compile', { chatAppId: 'demo', promptRef: { name: 'own' } })).prompt, tried);

    await page.goto(`${url}/#/prompts?new`);
    await shows(t, textbox(page, 'Prompt'), 'Another draft.');
  });

  await t.test(
    "an undo brings the example's parts back, and storing them says that they are the example's",
    async (t) => {
      const page = await open(t, '', { refusals: [422] });
      await type(page, 'Prompt', 'Mine.');
      await shows(t, toast(page), "The example's other parts went");
      await page.keyboard.press('ControlOrMeta+z');
      await shows(t, compiled(page), 'Apologize once');
      for (const line of ['ControlOrMeta+Home', 'ArrowDown']) {
        for (const key of [line, 'End', 'Backspace']) await page.keyboard.press(key);
      }
      await shows(t, compiled(page), /shop\n.*check\n[^]*Apologize once/);
      await button(page, 'Store this prompt…').click();
      await shows(t, dialog(page), "still has the example's phases and workflow");
      await confirm(page, 'Try it without');
      await shows(t, result(page), '"{{slot.care}}" has no value');
    },
  );

  await t.test('a blank start has nothing in it', async (t) => {
    const page = await open(t, '', { refusals: [404] });
    await startOver(page);
    await type(page, 'Prompt', 'Alone.');
    await shows(t, compiled(page), /^Alone\.$/);
    await storeAs(page, 'alone');
    t.strictSame(await read('/v1/prompts/alone'), { name: 'alone', prompt: 'Alone.' });
  });

  await t.test('a copy is saved back as a new version, and replaces no typed text unasked', async (t) => {
    const stored = { name: 'copied', prompt: 'One.', description: 'Kept', tests: [{ name: 'compiles' }] };
    await ok('PUT', '/v1/prompts/copied', stored);
    const page = await open(t);
    await type(page, 'Prompt', 'My own.');
    await pick(page, 'Stored prompt', 'copied');
    await button(page, 'Edit a copy').click();
    await page.locator('.cm-content:focus').waitFor();
    await type(page, 'Prompt', 'Two.');

    await page.getByLabel('Version').selectOption('Version 1');
    await button(page, 'Edit a copy').click();
    await shows(t, dialog(page), /Replace your unsaved edit[^]*-\s+prompt: Two\./);
    await confirm(page, 'Cancel');
    await page.getByLabel('Version').selectOption('Unsaved edit');
    await button(page, 'Discard…').click();
    await confirm(page, 'Cancel');
    await button(page, 'Save as a new version…').click();
    await confirm(page, 'Save');
    t.strictSame(await read('/v1/prompts/copied'), { ...stored, prompt: 'Two.' });
    await shows(t, page.locator('.panel-head'), 'Version 2, read-only');

    await page.getByRole('combobox', { name: 'Stored prompt' }).click();
    await page.getByRole('option', { name: 'None: type one' }).click();
    await shows(t, textbox(page, 'Prompt'), 'My own.');
  });

  await t.test('a tried input is kept as a test', async (t) => {
    await ok('PUT', '/v1/prompts/tested', { prompt: 'Hello {{name}}.', format: 'gemini' });
    const page = await open(t, '?prompt=tested', { refusals: [400, 422] });
    await shows(t, page.getByRole('region', { name: 'Result' }), 'has no value');
    await type(page, 'State', '{"name": "Kim"}');
    await shows(t, compiled(page), /^Hello Kim\./);
    await button(page, 'Keep as a test…').click();
    await textbox(page, 'Name').fill('greets');
    await textbox(page, 'Must contain').fill('Goodbye');
    await shows(t, dialog(page), '1 test, 1 failed');
    await textbox(page, 'Must contain').fill('Hello Kim\n');
    await shows(t, dialog(page), '1 test, none failed');
    await confirm(page, 'Add the test');
    await button(page, 'Save as a new version…').click();
    await confirm(page, 'Save');
    const messages = [{ role: 'user', parts: [{ text: 'Where is my order?' }] }];
    t.strictSame((await read('/v1/prompts/tested')).tests, [
      {
        name: 'greets',
        request: { chatAppId: 'demo', state: { name: 'Kim' }, messages },
        expect: { contains: ['Hello Kim'] },
      },
    ]);
    t.equal((await ok('POST', '/v1/test', { promptRef: { name: 'tested' } })).ok, true);
  });
});
