import fs from 'node:fs';
import { join } from 'node:path';

/** The files through which a server on the embedded store tells the command line where it is. */
export function localFiles(folder: string): { key: string; url: string } {
  return { key: join(folder, 'admin.key'), url: join(folder, 'server.url') };
}

/** `trim` also drops a byte order mark, which an editor may have added. */
export function readLocalFile(path: string): string | undefined {
  return fs.existsSync(path) ? fs.readFileSync(path, 'utf8').trim() : undefined;
}

/** Whole or not at all, and for the owner's eyes only. */
export function writeLocalFile(path: string, text: string): void {
  fs.writeFileSync(`${path}.new`, `${text}\n`, { mode: 0o600, flush: true });
  fs.renameSync(`${path}.new`, path);
}
