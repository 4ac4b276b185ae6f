import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import t from 'tap';
import { compile } from '../src/index.ts';

const pathOf = (file) => fileURLToPath(new URL(`../${file}`, import.meta.url));
const read = (file) => readFileSync(pathOf(file), 'utf8');

for (const script of ['support-agent/run.js', 'intent-routing/run.js', 'backend/run.mjs']) {
  const [name] = script.split('/');
  t.test(`examples/${name} prints its output.txt`, async (t) => {
    const output = execFileSync(process.execPath, [pathOf(`examples/${script}`)], { encoding: 'utf8' });
    t.equal(output, read(`examples/${name}/output.txt`));
  });
}

// In these pages, a `json request` block is followed by its `text prompt`, or by fields of its `json response`.
const EXAMPLE = /```json request\n([^]*?)```[^`]*```(text prompt|json response)\n([^]*?)\n```/g;

function answerTo(request) {
  try {
    return JSON.parse(JSON.stringify(compile(request)));
  } catch (error) {
    return error.toJSON();
  }
}

for (const page of ['compiling', 'templates', 'dynamic-prompts', 'calls', 'providers']) {
  t.test(`the examples in docs/${page}.md are true`, async (t) => {
    const text = read(`docs/${page}.md`);
    const examples = [...text.matchAll(EXAMPLE)];
    t.ok(examples.length > 0);
    t.equal(examples.length, text.split('```json request').length - 1, 'each request shows its answer');
    for (const [, request, kind, shown] of examples) {
      const answer = answerTo(JSON.parse(request));
      const fields = kind === 'text prompt' ? { prompt: shown } : JSON.parse(shown);
      for (const [field, value] of Object.entries(fields)) t.strictSame(answer[field], value, field);
    }
  });
}

t.test("the README's first answer is true", async (t) => {
  const [, request, shown] = /-d '(\{[^']*\})'[^]*?```json\n([^]*?)```/.exec(read('README.md'));
  const answer = answerTo(JSON.parse(request));
  for (const [field, value] of Object.entries(JSON.parse(shown))) t.strictSame(answer[field], value, field);
});

t.test('docs/backend.md shows the example as it is', async (t) => {
  for (const file of ['promptc.yaml', 'backend.mjs', 'output.txt'])
    t.ok(read('docs/backend.md').includes(read(`examples/backend/${file}`).trim()), file);
});
