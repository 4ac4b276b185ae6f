import { destination, pino, type LevelWithSilent, type Logger } from 'pino';

const BATCH_BYTES = 64 * 1024;
const FLUSH_MS = 100;
const MOST_UNWRITTEN_BYTES = 16 * 1024 * 1024;

/** JSON lines on standard output. A reader that has stalled, or a full disk, costs lines and never requests. */
export function openLog(level: LevelWithSilent): Logger {
  // Lines are written in batches: a system call for each request would cost a tenth of the throughput.
  const output = destination({
    sync: false,
    // Given strings, it measures its whole batch again for each line.
    contentMode: 'buffer',
    minLength: BATCH_BYTES,
    maxWrite: 2 * BATCH_BYTES,
    periodicFlush: FLUSH_MS,
    maxLength: MOST_UNWRITTEN_BYTES,
  });
  let failing = false;
  output.on('error', () => (failing = true)).on('write', () => (failing = false));
  // At exit pino writes what is left, and would try a full disk again for ever.
  process.prependListener('exit', () => failing && output.destroy());
  // The library's types know only of strings.
  const bytes = { write: (line: string) => output.write(Buffer.from(line) as never), flush: output.flush.bind(output) };
  return pino({ level }, bytes);
}
