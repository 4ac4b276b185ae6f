#!/usr/bin/env node
import { CommanderError } from 'commander';
import { EXIT } from './exit-codes.js';
import { buildProgram } from './program.js';

let wantsJson = false;
const program = buildProgram().hook('preAction', (_program, command) => {
  wantsJson = command.opts().json === true;
});

for (const stream of [process.stdout, process.stderr]) {
  stream.on('error', (error: NodeJS.ErrnoException) => {
    // A reader such as `head` has seen enough. The command goes on, so a write is finished and its exit code stands.
    if (error.code === 'EPIPE') return;
    if (stream === process.stdout) console.error(`promptc: Cannot write the output (${error.message}).`);
    process.exit(EXIT.refused);
  });
}

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : EXIT.usage;
  } else {
    const exitCode = (await import('./failure.js')).report(error, wantsJson);
    // A `serve` that failed to start may still hold a database open.
    process.stdout.write('', () => process.stderr.write('', () => process.exit(exitCode)));
  }
}
