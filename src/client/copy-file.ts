import { createHmac } from 'node:crypto';
import fs from 'node:fs/promises';
import { dirname } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import type { FeedPage } from '../../schemas/feed.js';
import { messageOf } from '../problem.js';
import { Copy } from './copy.js';

/** Starts the file. Another format gets another number, and then counts as no copy. */
const FORMAT = 'promptc copy 1 ';

export interface Confirmed {
  readonly copy: Copy;
  /** When the service last said that it is current, by the wall clock. */
  readonly at: number;
}

/**
 * Keeps a copy over a restart. Its time of modification is when it was confirmed. It is signed with the key and the URL, so
 * that one which is damaged, or is another service's or another key's, never reaches a prompt.
 */
export class CopyFile {
  #writing: Promise<void> = Promise.resolve();
  #wanted: Confirmed | undefined;
  #written: Copy | undefined;

  constructor(
    private readonly path: string,
    private readonly secret: string,
    private readonly warn: (message: string) => void,
  ) {}

  async load(): Promise<Confirmed | undefined> {
    try {
      const [{ mtimeMs }, text] = [await fs.stat(this.path), await fs.readFile(this.path, 'utf8')];
      const json = text.slice(text.indexOf('\n') + 1);
      if (text !== this.#signed(json)) throw new Error('it is damaged, or was written with another URL or key');
      this.#written = Copy.from([JSON.parse(json) as FeedPage], undefined);
      return { copy: this.#written, at: mtimeMs };
    } catch (error) {
      if (!isMissing(error)) this.warn(`The cacheFile ${this.path} is not used: ${messageOf(error)}.`);
      return undefined;
    }
  }

  /** Makes the file hold this, or removes it. Of several calls that wait, only the last is carried out. */
  keep(confirmed: Confirmed | undefined): void {
    this.#wanted = confirmed;
    this.#writing = this.#writing
      .then(() => (this.#wanted === confirmed ? this.#write(confirmed) : undefined))
      .catch((error: unknown) => {
        this.#written = undefined;
        this.warn(`The cacheFile ${this.path} cannot be written: ${messageOf(error)}.`);
      });
  }

  flush(): Promise<void> {
    return this.#writing;
  }

  async #write(confirmed: Confirmed | undefined): Promise<void> {
    const [before, isOurs] = [this.#written, await this.#isOurs()];
    this.#written = confirmed?.copy;
    if (isOurs === false) throw new Error('it is some other file. Name one that does not exist yet');
    if (!confirmed) return fs.rm(this.path, { force: true });
    if (confirmed.copy !== before || !isOurs) {
      await fs.mkdir(dirname(this.path), { recursive: true });
      await writeFileAtomic(this.path, this.#signed(JSON.stringify(confirmed.copy)), { mode: 0o600 });
    }
    await fs.utimes(this.path, new Date(), new Date(confirmed.at));
  }

  /** Undefined if there is none. A wrong path must not cost its owner a file. */
  async #isOurs(): Promise<boolean | undefined> {
    const file = await fs
      .open(this.path)
      .catch((error: unknown) => (isMissing(error) ? undefined : Promise.reject(error)));
    if (!file) return undefined;
    const { buffer, bytesRead } = await file.read(Buffer.alloc(FORMAT.length)).finally(() => file.close());
    return FORMAT.startsWith(buffer.toString('utf8', 0, bytesRead).replace(/\d.*/, ''));
  }

  #signed(json: string): string {
    return `${FORMAT}${createHmac('sha256', this.secret).update(json).digest('base64url')}\n${json}`;
  }
}

function isMissing(error: unknown): boolean {
  return (error as NodeJS.ErrnoException).code === 'ENOENT';
}
