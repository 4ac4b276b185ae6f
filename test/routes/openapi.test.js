import { execFile } from 'node:child_process';
import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { Validator } from '@seriousme/openapi-schema-validator';
import { Ajv2020 } from 'ajv/dist/2020.js';
import generateTypes, { astToString } from 'openapi-typescript';
import t from 'tap';
import { parse } from 'yaml';
import { ADMIN_KEY } from '../../harness/client.ts';
import { api, operationsOf } from '../support/api.js';

const { document, listen } = await api(t);
const url = await listen();
const operations = operationsOf(document);
const schemas = Object.entries(document.components.schemas);
const local = (path) => fileURLToPath(new URL(path, import.meta.url));

await t.test('openapi.yaml is what the server serves, and is valid', async (t) => {
  const committed = parse(readFileSync(local('../../openapi.yaml'), 'utf8'));
  t.ok(JSON.stringify(committed) === JSON.stringify(document), 'if this fails, run "npm run openapi"');
  t.strictSame(await new Validator().validate(committed), { valid: true });
});

await t.test('every operation and schema is described', async (t) => {
  t.equal(new Set(operations.map(({ operationId }) => operationId).filter(Boolean)).size, operations.length);
  const lacking = (test) => operations.filter((each) => !test(each)).map(({ operationId }) => operationId);
  t.strictSame(
    lacking(({ summary, description }) => summary && description && !description.startsWith('Needs the')),
    [],
  );
  t.strictSame(
    lacking(({ responses }) => [400, 401, 403, 503].every((status) => status in responses)),
    ['getHealth', 'getReadiness'],
  );
  const isProblem = ({ content }) => content['application/problem+json'].schema.$ref === '#/components/schemas/Problem';
  t.strictSame(
    lacking(({ responses }) => Object.entries(responses).every(([status, each]) => status < 400 || isProblem(each))),
    [],
  );
  t.strictSame(
    schemas.filter(([, { description }]) => !description),
    [],
  );
});

await t.test('every body has an example, and every example fits its schema', async (t) => {
  const ajv = new Ajv2020({ strict: false, validateFormats: false }).addSchema(document, 'api');
  for (const [name, { examples = [] }] of schemas) {
    for (const example of examples) t.ok(ajv.validate(`api#/components/schemas/${name}`, example), name);
  }
  const bodies = operations.map(({ requestBody }) => requestBody?.content['application/json']?.schema.$ref);
  for (const name of new Set(bodies.filter(Boolean).map((reference) => reference.split('/').at(-1)))) {
    t.ok(document.components.schemas[name].examples?.length, `${name} has one`);
  }
});

await t.test('/docs is open, and loads only its own files', async (t) => {
  const page = await fetch(`${url}/docs`);
  t.match(page.headers.get('content-security-policy'), /default-src 'self'/);
  const links = [...(await page.text()).matchAll(/(?:src|href)="([^"]+)"/g)].map(([, link]) => new URL(link, page.url));
  t.ok(links.some(({ pathname }) => pathname.endsWith('swagger-ui-bundle.js')));
  for (const link of links) {
    t.equal(link.origin, url);
    const file = link.origin === url && (await fetch(link));
    t.ok(file.ok && (await file.arrayBuffer()).byteLength > 0, link.pathname);
  }
  t.equal((await fetch(`${url}/openapi.json`)).status, 200);
});

await t.test('a program on the generated types compiles and runs', async (t) => {
  const folder = t.testdir();
  writeFileSync(join(folder, 'promptc.d.ts'), astToString(await generateTypes(structuredClone(document))));
  copyFileSync(local('fixtures/client.ts'), join(folder, 'client.mts'));
  const run = (...args) =>
    promisify(execFile)(process.execPath, args).catch((error) =>
      Promise.reject(new Error(error.stdout + error.stderr)),
    );
  const options = '--strict --skipLibCheck --module nodenext --target es2022 --types node'.split(' ');
  await run(fileURLToPath(import.meta.resolve('typescript/bin/tsc')), ...options, join(folder, 'client.mts'));
  const { stdout } = await run(join(folder, 'client.mjs'), url, ADMIN_KEY);
  t.strictSame(JSON.parse(stdout), {
    etag: '"2"',
    apps: ['shop'],
    changes: ['create prompt support'],
    phases: ['vip'],
    turn: 'Be brief.',
    system: ['ephemeral', null, null],
    sources: ['prompt', 'value', 'separator', 'phase', 'tag'],
    nodes: ['check', 'tone', 'say'],
    text: 'Plain',
    error: 'missing_variable at 1:4',
  });
});
