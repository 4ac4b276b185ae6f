// tap runs this first. Tests load the source, but the console, the blank embedded store and the package have to be built.
import { execFileSync } from 'node:child_process';

execFileSync('env', ['-u', 'NODE_OPTIONS', 'npm', 'run', '--silent', 'build'], { stdio: ['ignore', 2, 2] });
