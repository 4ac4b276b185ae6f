import { resolve } from 'node:path';
import { z } from 'zod';

const url = (protocols: string[], example: string): z.ZodOptional<z.ZodString> =>
  z
    .string()
    .refine(
      (text) => protocols.some((protocol) => text.startsWith(`${protocol}://`)),
      `must be a URL such as ${example}`,
    )
    .optional();

export const AdminKey = z
  .string()
  .min(16, 'must have 16 characters or more')
  .regex(/^[ -~]*$/, 'must be printable ASCII, since it is sent in a header');

const PORT = 'must be a whole number from 0 to 65535';
const SECONDS = 'must be a number of seconds, 0 or more';
const LOG_LEVELS = ['trace', 'debug', 'info', 'warn', 'error', 'fatal', 'silent'] as const;

const Environment = z
  .object({
    HOST: z.string().default('127.0.0.1'),
    PORT: z.coerce.number(PORT).int(PORT).min(0, PORT).max(65_535, PORT).default(3000),
    DATABASE_URL: url(['postgres', 'postgresql'], 'postgres://user:password@host:5432/database'),
    REDIS_URL: url(['redis', 'rediss'], 'redis://host:6379'),
    PROMPTC_ADMIN_KEY: AdminKey.optional(),
    PROMPTC_MAX_STALE_S: z.coerce.number(SECONDS).min(0, SECONDS).default(900),
    LOG_LEVEL: z
      .string()
      .toLowerCase()
      .pipe(z.enum(LOG_LEVELS, `must be one of ${LOG_LEVELS.join(', ')}`))
      .default('info'),
  })
  .refine((settings) => !settings.DATABASE_URL || settings.PROMPTC_ADMIN_KEY, {
    path: ['PROMPTC_ADMIN_KEY'],
    message: 'is required with DATABASE_URL. Set it to a secret of 16 characters or more, the same on every replica',
  });
export type Settings = z.infer<typeof Environment>;

/** A variable that is empty counts as not set. Messages never repeat a value, which may be a secret. */
export function readSettings(environment: NodeJS.ProcessEnv): Settings {
  const given = Object.entries(environment).map(([name, value]) => [name, value?.trim() || undefined]);
  const result = Environment.safeParse(Object.fromEntries(given));
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  throw new Error(`${issue?.path.join('')} ${issue?.message}.`);
}

export function dataFolder(environment: NodeJS.ProcessEnv): string {
  return resolve(environment.PROMPTC_DATA_DIR?.trim() || '.promptc');
}
