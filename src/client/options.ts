import { z } from 'zod';
import { strict } from '../../schemas/common.js';

const DAY_MS = 24 * 60 * 60 * 1000;

export const ClientOptions = strict({
  /** The service's address. */
  url: z.url({ protocol: /^https?$/, error: "use the service's address, such as http://127.0.0.1:3000" }),
  /** A key with the `compile` role, or a higher one. */
  key: z
    .string()
    .trim()
    .regex(/^[\x20-\x7e]+$/, 'use a key as "promptc keys create" prints it'),
  /** How long the service may take to answer before it counts as out of reach. */
  timeoutMs: z.int().min(1).max(DAY_MS).default(2000),
  /** Compiles in this process, and asks the service only for changes. */
  local: z.boolean().default(false),
  /** Keeps the copy of the configuration over a restart. */
  cacheFile: z.string().min(1).optional(),
  /** How long the copy is used after the service last confirmed it. 0 is never. */
  maxStaleMs: z.number().min(0).or(z.literal(Infinity)).default(DAY_MS),
});
export type ClientOptions = z.input<typeof ClientOptions>;
export type Settings = z.output<typeof ClientOptions>;
