import { Client } from '../client.js';
import { usageFailure } from '../failure.js';
import type { WriteOptions } from '../options.js';
import { oneLine, print, printJson } from '../output/terminal.js';
import { documentPath, readDocumentName, urlPart, writeQuery } from '../paths.js';

export async function label(
  name: string,
  label: string,
  version: number | undefined,
  options: WriteOptions & { remove?: boolean; from?: number },
): Promise<void> {
  const { remove = false, from, json } = options;
  if (remove === (version !== undefined)) throw usageFailure('Give either a version or --remove.');
  const { kind, id, version: inName } = readDocumentName(name);
  if (inName !== undefined) throw usageFailure('Give the version after the label.');
  const path = `${documentPath(kind, id)}/labels/${urlPart(label)}${writeQuery(options)}`;
  const client = new Client(options);
  if (remove) {
    await client.call('DELETE', path);
    return json ? printJson({ name, label, removed: true }) : print([`Removed the label ${label} from ${name}.`]);
  }
  const moved = await client.call<{ revision: number }>('PUT', path, { version, from });
  if (json) return printJson(moved);
  print([oneLine(`The label ${label} points to version ${version} of ${name}, from revision ${moved.revision}.`)]);
}
