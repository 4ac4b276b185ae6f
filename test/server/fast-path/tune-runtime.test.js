import { spawnSync } from 'node:child_process';
import t from 'tap';
import { NODE } from '../../../harness/command.ts';

// V8 only prints a complaint about a flag that it no longer has, and its tag changes with each flag that it takes.
t.test('this V8 knows the flags', async (t) => {
  const program = `
    import { cachedDataVersionTag } from 'node:v8';
    import { tuneRuntime } from './src/server/fast-path/tune-runtime.ts';
    const before = cachedDataVersionTag();
    tuneRuntime();
    console.log(cachedDataVersionTag() !== before);`;
  const result = spawnSync(NODE[0], [...NODE.slice(1), '--input-type=module', '-e', program], { encoding: 'utf8' });
  t.hasStrict(result, { status: 0, stdout: 'true\n', stderr: '' });
});
