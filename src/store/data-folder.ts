import fs from 'node:fs';
import { join } from 'node:path';
import { tryLock } from 'fs-native-extensions';

/**
 * Takes the folder for this process, and returns the function that gives it back. The lock is the operating
 * system's, so it ends with the process however that ends.
 */
export function lockDataFolder(folder: string): () => void {
  fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
  // It is often inside a project, and will hold the admin key. A folder with other things in it is not ours to hide.
  if (fs.readdirSync(folder).length === 0) fs.writeFileSync(join(folder, '.gitignore'), '*\n');
  const lock = fs.openSync(join(folder, 'lock'), 'a');
  if (!tryLock(lock)) {
    fs.closeSync(lock);
    throw new Error(
      'it is in use by another promptc process. Stop that one, or set PROMPTC_DATA_DIR to another folder.',
    );
  }
  return () => fs.closeSync(lock);
}

/** Forces a file, or a folder's list of names, onto the disk. */
export function flush(path: string): void {
  // Windows cannot open a folder, and flushes a file only if it is open for writing.
  const isFolder = fs.statSync(path).isDirectory();
  if (isFolder && process.platform === 'win32') return;
  const descriptor = fs.openSync(path, isFolder ? 'r' : 'r+');
  try {
    fs.fsyncSync(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}
