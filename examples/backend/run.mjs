// Starts a promptc and a stand-in model in a folder of their own, chats through backend.mjs, and stops promptc halfway.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { startModel } from './stand-in-model.mjs';

const command = fileURLToPath(new URL('dist/cli/main.js', import.meta.resolve('promptc/package.json')));
const folder = mkdtempSync(join(tmpdir(), 'promptc-example-'));
process.chdir(folder);

// Nothing else is inherited, so your own DATABASE_URL or PROMPTC_URL is never touched.
const env = { PORT: '0', LOG_LEVEL: 'error' };
const promptc = (...words) => execFileSync(process.execPath, [command, ...words], { env, stdio: 'pipe' }).toString();
const service = spawn(process.execPath, [command, 'serve'], { env, stdio: 'ignore' });
process.on('exit', () => {
  service.kill('SIGKILL');
  rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
});

async function written(file) {
  while (!existsSync(file)) {
    if (service.exitCode !== null) throw new Error('promptc has ended. Run "npx promptc serve" to see why.');
    await sleep(50);
  }
  return readFileSync(file, 'utf8').trim();
}

process.env.PROMPTC_URL = await written('.promptc/server.url');
promptc('apply', fileURLToPath(new URL('promptc.yaml', import.meta.url)), '--label', 'production');
process.env.PROMPTC_KEY = promptc('keys', 'create', 'backend', '--role', 'compile');
process.env.OPENAI_BASE_URL = await startModel();
process.env.OPENAI_API_KEY = 'none';
const { answer } = await import('./backend.mjs');

const messages = [];
async function ask(question) {
  console.log(`> ${question}`);
  messages.push({ role: 'user', content: question });
  for await (const part of answer('Kim', messages))
    process.stdout.write(part.type === 'text' ? part.text : draw(part.value));
  console.log('\n');
}

function draw({ data: { labels, datasets } }) {
  return datasets[0].data.map((sold, index) => `${labels[index]} ${'#'.repeat(sold / 10)} ${sold}`).join('\n');
}

await ask('How did we sell in 2026?');

await written('promptc.copy');
service.kill();
await once(service, 'exit');
console.log('promptc has stopped.\n');

await ask('And in 2025?');
