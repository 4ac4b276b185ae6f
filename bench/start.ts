import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { PROMPTC } from '../harness/command.js';
import { startService, type Service, type ServiceOptions } from '../harness/service.js';
import { storeOf } from './fixtures.js';
import { interleaved, median, printHeader, printRow, timed } from './report.js';
import { megabytes, withRig } from './rig.js';

const BOTH_CORES = ['taskset', '-c', '0,1', ...PROMPTC] as const;

/** From the command to a listening server, or to the command's end. */
export function start(): Promise<void> {
  const serve = async (name: string, env: ServiceOptions['env']): Promise<void> => {
    const [times, peaks]: [number[], number[]] = [[], []];
    for (let round = 0; round < 5; round++) {
      const began = performance.now();
      const service = await startService({ env, command: [...BOTH_CORES, 'serve'] });
      times.push(Math.round(performance.now() - began));
      peaks.push(megabytes(service, 'VmHWM'));
      await service.remove();
    }
    printRow(name, `${median(times)} ms`, `${median(peaks)} MB`);
  };

  return withRig(async ({ env, service, url, key }) => {
    printHeader('Start', 'Time', 'Peak memory');
    await serve('server, embedded, first start', {});
    const earlier: Service = await startService();
    await earlier.child.stop();
    await serve('server, embedded, later start', { PROMPTC_DATA_DIR: earlier.dataFolder });
    await earlier.remove();
    await serve('server, Postgres', env);
    await service.ok('POST', '/v1/config/apply', storeOf(10_000, 1000));
    await serve('server, Postgres, 10,000 apps', env);

    const commands = {
      'promptc --help': ['--help'],
      'promptc compile, by a server': ['compile', 'LICENSE', '--app', 'app0', '--url', url],
      'promptc compile, offline': ['compile', 'LICENSE', '--config', 'examples/config/promptc.yaml'],
    };
    for (const [name, args] of Object.entries(commands)) {
      const run = (): Promise<unknown> =>
        promisify(execFile)('taskset', [...BOTH_CORES.slice(1), ...args], {
          env: { PATH: process.env.PATH, PROMPTC_KEY: key },
        });
      printRow(name, `${(await interleaved(5, [() => timed(run)])).join('')} ms`, '');
    }
  });
}
