import { startService, type Service, type ServiceOptions } from '../harness/service.js';
import { ON_BOTH_CORES, promptc } from './command.js';
import { storeOf } from './fixtures.js';
import { interleaved, median, printHeader, printRow, timed } from './report.js';
import { megabytes, withRig } from './rig.js';

/** From the command to a listening server, or to the command's end. */
export function start(): Promise<void> {
  const serve = async (name: string, env: ServiceOptions['env']): Promise<void> => {
    const [times, peaks]: [number[], number[]] = [[], []];
    for (let round = 0; round < 5; round++) {
      const began = performance.now();
      const service = await startService({ env, command: [...ON_BOTH_CORES, 'serve'] });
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
      printRow(name, `${(await interleaved(5, [() => timed(() => promptc(args, key))])).join('')} ms`, '');
    }
  });
}
