import { hash, randomBytes } from 'node:crypto';
import type { Page, PageQuery } from '../../schemas/common.js';
import type { Caller, IssuedKey, Key, KeyRequest } from '../../schemas/keys.js';
import { detach } from '../compiler/tokens/text-cache.js';
import { memoize } from '../memoize.js';
import { Problem } from '../problem.js';
import type { Version } from '../store/change.js';
import { notFound } from './read/kinds.js';
import { mapPage, pageById } from './read/paging.js';
import type { Records, Snapshot } from './read/snapshot.js';
import type { WriteContext } from './write/preconditions.js';
import { stage } from './write/stage.js';
import type { Writer } from './write/writer.js';

const ADMIN: Caller = { name: 'admin', role: 'admin' };

export function generateKey(): string {
  return `pc_${randomBytes(32).toString('base64url')}`;
}

/** A fast hash is enough for 256 random bits. Comparing hashes also gives no timing clue to the key. */
function hashOf(key: string): string {
  return hash('sha256', key, 'hex');
}

const callersIn = memoize((records: Records['key']) => {
  const callers = new Map<string, Caller>();
  for (const { id, body } of records.values()) {
    if (body) callers.set(body.hash, { name: body.name, role: body.role, keyId: id });
  }
  return callers;
});

function present({ id, body: { name, role }, at, by }: Version<'key'>): Key {
  return { id, name, role, createdAt: at, createdBy: by };
}

/** Keys live in the same history as documents, so a revocation is as fresh as any other write. */
export class Keys {
  readonly #adminHash: string;
  /** Spares a valid key its hash until any key changes. Wrong keys are not kept, so they cannot fill it. */
  readonly #recognized = memoize((_records: Records['key']) => new Map<string, Caller>());

  constructor(
    private readonly writer: Writer,
    adminKey: string,
  ) {
    this.#adminHash = hashOf(adminKey);
  }

  identify(key: string, snapshot: Snapshot): Caller | undefined {
    const recognized = this.#recognized(snapshot.records.key);
    let caller = recognized.get(key);
    if (caller) return caller;
    const digest = hashOf(key);
    caller = digest === this.#adminHash ? ADMIN : callersIn(snapshot.records.key).get(digest);
    if (caller) recognized.set(detach(key), caller);
    return caller;
  }

  list(snapshot: Snapshot, query: PageQuery): Page<Key> {
    return mapPage(pageById(snapshot.all('key'), query), present);
  }

  async issue({ name, role }: KeyRequest, context: WriteContext): Promise<IssuedKey> {
    if (name === ADMIN.name) {
      const detail = `The name "${name}" belongs to the server's own key. Choose another.`;
      throw new Problem('in_use', detail, { field: ['name'] });
    }
    const [id, key] = [randomBytes(8).toString('hex'), generateKey()];
    const body = { name, role, hash: hashOf(key) };
    const { after } = await this.writer.write(
      (snapshot) => stage(snapshot, [{ kind: 'key', id, body }], context),
      context,
    );
    return { ...present(after.get('key', id) as Version<'key'>), key };
  }

  async revoke(id: string, context: WriteContext): Promise<void> {
    await this.writer.write((snapshot) => {
      if (!snapshot.get('key', id)) throw notFound('key', id);
      return stage(snapshot, [{ kind: 'key', id, body: null }], context);
    }, context);
  }
}
