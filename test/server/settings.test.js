import t from 'tap';
import { readSettings } from '../../src/server/settings.ts';

const DEFAULTS = { HOST: '127.0.0.1', PORT: 3000, PROMPTC_MAX_STALE_S: 900, LOG_LEVEL: 'info' };

t.test('defaults, also for a variable that is empty', async (t) => {
  t.strictSame(readSettings({}), DEFAULTS);
  t.hasStrict(readSettings({ HOST: '', PORT: ' ', DATABASE_URL: '', PROMPTC_MAX_STALE_S: '' }), DEFAULTS);
});

t.test('values from a file with CRLF, or in capitals', async (t) => {
  const settings = readSettings({ PORT: '8080\r', LOG_LEVEL: 'WARN\r', REDIS_URL: 'rediss://cache\r' });
  t.hasStrict(settings, { PORT: 8080, LOG_LEVEL: 'warn', REDIS_URL: 'rediss://cache' });
});

t.test('a bad value is named, and never repeated', async (t) => {
  const port = 'PORT must be a whole number from 0 to 65535.';
  const seconds = 'PROMPTC_MAX_STALE_S must be a number of seconds, 0 or more.';
  const cases = [
    [{ PORT: 'http' }, port],
    [{ PORT: '65536' }, port],
    [{ PORT: '80.5' }, port],
    [{ PROMPTC_MAX_STALE_S: '15m' }, seconds],
    [{ PROMPTC_MAX_STALE_S: '-1' }, seconds],
    [{ LOG_LEVEL: 'loud' }, 'LOG_LEVEL must be one of trace, debug, info, warn, error, fatal, silent.'],
    [{ REDIS_URL: 'cache:6379' }, 'REDIS_URL must be a URL such as redis://host:6379.'],
    [{ PROMPTC_ADMIN_KEY: 'short' }, 'PROMPTC_ADMIN_KEY must have 16 characters or more.'],
    [{ PROMPTC_ADMIN_KEY: 'é'.repeat(16) }, 'PROMPTC_ADMIN_KEY must be printable ASCII, since it is sent in a header.'],
    [
      { DATABASE_URL: 'mysql://u:secret@db/x' },
      'DATABASE_URL must be a URL such as postgres://user:password@host:5432/database.',
    ],
    [
      { DATABASE_URL: 'postgres://db/x' },
      'PROMPTC_ADMIN_KEY is required with DATABASE_URL. Set it to a secret of 16 characters or more, the same on every replica.',
    ],
  ];
  for (const [environment, message] of cases) t.throws(() => readSettings(environment), new Error(message));
});
