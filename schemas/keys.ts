import { z } from 'zod';
import { pageOf, strict } from './common.js';

/** Each role can do all that the ones before it can. */
export const ROLES = ['compile', 'viewer', 'editor', 'admin'] as const;
export const Role = z.enum(ROLES).meta({
  id: 'Role',
  description:
    '`compile`: compile, lint and verify. `viewer`: also dry runs, tests, and every GET but keys. `editor`: also drafts. `admin`: everything.',
});
export type Role = z.infer<typeof Role>;

/** Any script, but no control characters: the name goes into logs and terminals. */
export const KeyName = z
  .string()
  .min(1)
  .max(128)
  .refine((name) => name.isWellFormed() && !/\p{Cc}/u.test(name), 'may not contain control characters');

export const KeyRequest = strict({
  name: KeyName.describe('Shown in the audit log. It may repeat, but not be `admin`.'),
  role: Role,
}).meta({
  id: 'KeyRequest',
  description: 'The key to make.',
  examples: [{ name: 'chat-backend', role: 'compile' }],
});
export type KeyRequest = z.infer<typeof KeyRequest>;

/** A key as it is stored: the secret itself never is. */
export const KeyRecord = strict({ ...KeyRequest.shape, hash: z.string() });
export type KeyRecord = z.infer<typeof KeyRecord>;

const holderFields = { name: z.string(), role: Role };

export const Caller = z
  .object({ ...holderFields, keyId: z.string().optional().describe("The server's own admin key has none.") })
  .meta({ id: 'Caller', description: 'Whom a key stands for.' });
export type Caller = z.infer<typeof Caller>;

export const Key = z
  .object({ id: z.string(), ...holderFields, createdAt: z.iso.datetime(), createdBy: z.string() })
  .meta({ id: 'Key', description: 'A key, without its secret.' });
export type Key = z.infer<typeof Key>;

export const IssuedKey = z
  .object({ ...Key.shape, key: z.string().describe('The secret. It is not shown again.') })
  .meta({ id: 'IssuedKey', description: 'A new key.' });
export type IssuedKey = z.infer<typeof IssuedKey>;

export const KeyPage = pageOf(Key, 'KeyPage');
