import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { Ajv } from 'ajv';
import t from 'tap';
import { parse } from 'yaml';
import { NODE } from '../../harness/command.ts';
import { EXAMPLE } from '../cli/promptc.js';

const committed = readFileSync('config.schema.json', 'utf8');

t.test('config.schema.json is current; `npm run schema` writes it', async (t) => {
  t.equal(committed, execFileSync(NODE[0], [...NODE.slice(1), 'scripts/config-schema.ts'], { encoding: 'utf8' }));
});

t.test('it takes the example, and refuses a misspelled field', async (t) => {
  const accepts = new Ajv({ validateFormats: false, allowUnionTypes: true }).compile(JSON.parse(committed));
  t.ok(accepts(parse(readFileSync(EXAMPLE, 'utf8'))));
  t.notOk(accepts({ apps: [{ chatAppId: 'shop', titel: 'Shop' }] }));
  t.notOk(accepts({ prompts: [{ name: 'a', prompt: 'b', defaults: 'c' }] }));
});
