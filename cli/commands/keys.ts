import type { IssuedKey, Key, Role } from '../../schemas/keys.js';
import { Client } from '../client.js';
import type { CommonOptions, WriteOptions } from '../options.js';
import { table } from '../output/table.js';
import { note, oneLine, print, printJson } from '../output/terminal.js';
import { urlPart, writeQuery } from '../paths.js';

/** Standard output holds the secret alone, so that a script can capture it. */
export async function createKey(name: string, options: WriteOptions & { role: Role }): Promise<void> {
  const issued = await new Client(options).call<IssuedKey>('POST', `/v1/keys${writeQuery(options)}`, {
    name,
    role: options.role,
  });
  if (options.json) return printJson(issued);
  print([oneLine(issued.key)]);
  note(oneLine(`Made the ${issued.role} key ${issued.id}. Keep its secret now: it is not shown again.`));
}

export async function listKeys(options: CommonOptions): Promise<void> {
  const items = await new Client(options).list<Key>('/v1/keys');
  if (options.json) return printJson({ items });
  const rows = items.map(({ id, name, role, createdAt, createdBy }) => [id, name, role, createdAt, createdBy]);
  print(table(['ID', 'NAME', 'ROLE', 'CREATED', 'BY'], rows));
}

export async function revokeKey(id: string, options: WriteOptions): Promise<void> {
  const path = `/v1/keys/${urlPart(id)}${writeQuery(options)}`;
  await new Client(options).call('DELETE', path);
  return options.json ? printJson({ id, revoked: true }) : print([`Revoked the key ${id}.`]);
}
