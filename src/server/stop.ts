import type { Server } from 'node:http';
import closeWithGrace from 'close-with-grace';
import type { Logger } from 'pino';

/** Both are under the 10 s that Docker allows. */
const DRAIN_MS = 7000;
const STOP_TIMEOUT_MS = 9000;
const STOP_SIGNALS = ['SIGINT', 'SIGTERM'] as const;

/**
 * On a signal, an unexpected error or a call of the function that is returned: answers the requests in flight, closes,
 * writes out the log and exits.
 */
export function stopGracefully(server: Server, log: Logger, close: () => Promise<void>): (exitCode: number) => void {
  let stopping = false;
  const grace = closeWithGrace({ delay: STOP_TIMEOUT_MS, logger: log, skip: [...STOP_SIGNALS] }, async ({ err }) => {
    stopping = true;
    if (err) log.error({ err }, 'stopping after an unexpected error');
    else log.info('stopping');
    const cutOff = setTimeout(() => {
      log.warn('closing the connections that are still open');
      server.closeAllConnections();
    }, DRAIN_MS);
    await close().finally(() => clearTimeout(cutOff));
    log.info('stopped');
    // The exit writes what is left, but would not wait for a batch that is on its way.
    await new Promise((resolve) => log.flush(resolve));
  });
  const stop = (): void => {
    if (!stopping) grace.close();
  };
  // The library exits at once on a second signal, and under `npm start` one Ctrl-C arrives twice: from the terminal,
  // and from npm.
  for (const signal of STOP_SIGNALS) process.on(signal, stop);
  return (exitCode) => {
    process.once('exit', () => (process.exitCode = exitCode));
    stop();
  };
}
