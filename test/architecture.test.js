import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, relative, resolve } from 'node:path';
import t from 'tap';
import { PLAIN_NODE } from '../harness/command.ts';

t.test('the linter refuses an import that runs the wrong way, and a circle', async (t) => {
  const wrong = [
    ['src/server/a.ts', 'cli/program.js'],
    ['routes/a.ts', 'src/server/app.js'],
    ['src/server/http/a.ts', 'src/server/plugins/auth.js'],
    ['src/catalog/read/a.ts', 'src/catalog/write/stage.js'],
    ['src/catalog/write/a.ts', 'src/catalog/documents.js'],
    ['src/store/a.ts', 'src/catalog/read/snapshot.js'],
    ['src/verify/a.ts', 'src/lint/lint.js'],
    ['src/compiler/a.ts', 'src/cache/redis.js'],
    ['src/compiler/plan/a.ts', 'src/compiler/render/render.js'],
    ['src/compiler/render/a.ts', 'src/compiler/fit/fit.js'],
    ['src/compiler/formats/a.ts', 'src/problem.js'],
    ['src/compiler/segment.ts', 'src/compiler/render/render.js'],
    ['src/compiler/plan/b.ts', 'cli/input/data-file.js'],
    ['src/new/a.ts', 'src/server/app.js'],
    ['src/input/a.ts', 'src/compiler/compile.js'],
    ['src/a.ts', 'src/server/app.js'],
    ['schemas/a.ts', 'src/problem.js'],
    ['web/ui/a.ts', 'src/compiler/compile.js'],
  ];
  const circle = [
    ['src/lint/one.ts', 'src/lint/two.js'],
    ['src/lint/two.ts', 'src/lint/one.js'],
  ];
  // Outside the checkout, where no ignore file applies.
  const folder = fs.mkdtempSync(join(tmpdir(), 'promptc-imports-'));
  t.teardown(() => fs.rmSync(folder, { recursive: true }));
  fs.copyFileSync('.oxlint-imports.json', join(folder, '.oxlintrc.json'));
  for (const [file, target] of [...wrong, ...circle, ['src/lint/fine.ts', 'src/compiler/compile.js']]) {
    const path = relative(dirname(file), target).replace(/^(?!\.)/, './');
    fs.mkdirSync(join(folder, dirname(file)), { recursive: true });
    fs.writeFileSync(join(folder, file), `import type { A } from '${path}';\nexport type B = A;\n`);
  }
  const { stdout } = spawnSync(
    PLAIN_NODE[0],
    [...PLAIN_NODE.slice(1), resolve('node_modules/.bin/oxlint'), '-f', 'json'],
    {
      cwd: folder,
    },
  );
  t.strictSame(
    JSON.parse(stdout)
      .diagnostics.map(({ filename }) => filename)
      .sort(),
    [...wrong, ...circle].map(([file]) => file).sort(),
  );
});

t.test("only the formats name a provider's field", async (t) => {
  const FIELD =
    /\b(?:tool_calls?|tool_call_id|tool_use|tool_result|cache_control|cachePoint|toolUse|systemInstruction|functionCall|functionResponse)\b/;
  const naming = ['cli', 'routes', 'schemas', 'src', 'web']
    .flatMap((folder) => fs.readdirSync(folder, { recursive: true }).map((file) => join(folder, file)))
    .filter((file) => /(?<!\.d)\.tsx?$/.test(file) && FIELD.test(fs.readFileSync(file, 'utf8')));
  t.strictSame(
    new Set(naming.map((file) => /^.*formats/.exec(file)?.[0] ?? file)),
    new Set(['schemas/formats', 'src/compiler/formats']),
  );
});
