// Prints the OpenAPI document as YAML, from a real app on a throwaway store.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pino } from 'pino';
import { stringify } from 'yaml';
import { buildApp } from '../src/server/app.js';
import { openCatalog } from '../src/catalog/catalog.js';
import { generateKey } from '../src/catalog/keys.js';
import { openEmbedded } from '../src/store/embedded.js';

const folder = mkdtempSync(join(tmpdir(), 'promptc-openapi-'));
const log = pino({ level: 'silent' });
const database = await openEmbedded(folder);
const catalog = await openCatalog({
  database,
  sharedCache: undefined,
  adminKey: generateKey(),
  maxStaleMs: 0,
  demo: false,
  log,
});
const app = await buildApp(catalog, log);
await app.ready();
process.stdout.write(stringify(app.swagger(), { aliasDuplicateObjects: false, lineWidth: 120 }));
await app.close();
await database.close();
rmSync(folder, { recursive: true });
