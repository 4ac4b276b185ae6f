import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { ADMIN_KEY } from '../../harness/client.ts';
import { PROMPTC } from '../../harness/command.ts';

export const EXAMPLE = fileURLToPath(new URL('../../examples/config/promptc.yaml', import.meta.url));

export const connectedTo = (server) => ({ PROMPTC_URL: server.url, PROMPTC_KEY: ADMIN_KEY });

/** A function that runs the command in `cwd`. It inherits no variable, so it never finds a developer's own server. */
export const commandIn =
  (cwd, sharedEnv = {}, [program, ...lead] = PROMPTC) =>
  async (args, { input = '', env = {} } = {}) => {
    const child = spawn(program, [...lead, ...(Array.isArray(args) ? args : args.split(' '))], {
      cwd,
      env: { ...sharedEnv, ...env },
    });
    child.stdin.on('error', () => {}).end(input);
    const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
    return { code, stdout, stderr };
  };

export const lines = (...each) => each.map((line) => `${line}\n`).join('');
