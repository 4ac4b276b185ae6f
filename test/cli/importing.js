import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { Dotprompt } from 'dotprompt';
import { importFiles } from '../../cli/import/import-files.ts';
import { parseData } from '../../cli/input/data-file.ts';
import { toYaml } from '../../cli/output/yaml.ts';
import { compile } from '../../src/index.ts';

/** A function that writes files into a new folder under `root`, and imports those in `given`. */
export function importerIn(root) {
  let runs = 0;
  return async (files, given = Object.keys(files)) => {
    const folder = join(root, String(runs++));
    for (const [name, content] of Object.entries(files)) {
      const path = join(folder, name);
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, typeof content === 'string' ? content : JSON.stringify(content, null, 2));
    }
    const { prompts, findings } = await importFiles(given.map((name) => join(folder, name)));
    const linesOf = (wanted) =>
      findings
        .filter(({ severity }) => severity === wanted)
        .map(({ file, line, message }) => `${relative(folder, file)}:${line ?? ''}: ${message}`);
    // White space must also survive the file that the command prints.
    const printed = parseData({ name: 'printed', text: toYaml({ prompts }) }, false).value;
    return { ...printed, errors: linesOf('error'), notes: linesOf('info') };
  };
}

export function compiled({ name: _name, description: _description, ...fields }, state, messages) {
  return compile({ ...fields, state, messages });
}

/** OpenAI's format takes the messages as they are. */
export function messagesOf({ prompt, chat, defaults, onMissing, singleBraces }, state, history = []) {
  return compile({ prompt, chat, defaults, onMissing, singleBraces, state, messages: history }).request.messages;
}

/** What the dotprompt package renders, in the same shape. */
export async function originalMessages(source, partials, input, history = []) {
  const dotprompt = new Dotprompt({ partials, schemaResolver: () => ({}) });
  const messages = history.map(({ role, content }) => ({ role, content: [{ text: content }] }));
  // The package applies only the defaults that it is handed.
  const rendered = await dotprompt.render(source, { input, messages }, { input: dotprompt.parse(source).input });
  return rendered.messages.map(({ role, content }) => ({
    role: role === 'model' ? 'assistant' : role,
    content: content.map(({ text }) => text).join(''),
  }));
}
