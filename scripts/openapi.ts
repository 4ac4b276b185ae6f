// Prints the OpenAPI document as YAML, from a real app on a throwaway store.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pino } from 'pino';
import { stringify } from 'yaml';
import { openServer } from '../src/server/open.js';
import { readSettings } from '../src/server/settings.js';

const folder = mkdtempSync(join(tmpdir(), 'promptc-openapi-'));
const { app, close } = await openServer(readSettings({}), folder, pino({ level: 'silent' }));
await app.ready();
process.stdout.write(stringify(app.swagger(), { aliasDuplicateObjects: false, lineWidth: 120 }));
await close();
rmSync(folder, { recursive: true });
