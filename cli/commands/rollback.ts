import type { Meta } from '../../schemas/common.js';
import type { DocumentKind } from '../../schemas/documents.js';
import { Client } from '../client.js';
import type { WriteOptions } from '../options.js';
import { note, oneLine, print, printJson } from '../output/terminal.js';
import { documentPath, writeQuery } from '../paths.js';

export async function rollback(
  kind: DocumentKind,
  id: string | undefined,
  options: WriteOptions & { to: number },
): Promise<void> {
  const path = `${documentPath(kind, id)}/rollback${writeQuery(options)}`;
  const document = await new Client(options).call<{ meta: Meta }>('POST', path, { version: options.to });
  if (options.json) return printJson(document);
  const { version, revision, labels } = document.meta;
  const subject = id === undefined ? `The ${kind}` : `The ${kind} ${id}`;
  print([
    oneLine(`${subject} is at version ${version}, the same as version ${options.to}, from revision ${revision}.`),
  ]);
  for (const [label, target] of Object.entries(labels)) {
    if (target !== version && target !== options.to)
      note(oneLine(`note: The label ${label} stays at version ${target}.`));
  }
}
