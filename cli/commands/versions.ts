import type { Meta } from '../../schemas/common.js';
import type { DocumentKind } from '../../src/catalog/read/kinds.js';
import { Client } from '../client.js';
import type { CommonOptions } from '../options.js';
import { table } from '../output/table.js';
import { print, printJson } from '../output/terminal.js';
import { documentPath } from '../paths.js';

export async function versions(kind: DocumentKind, id: string | undefined, options: CommonOptions): Promise<void> {
  const path = documentPath(kind, id);
  const items = await new Client(options).list<{ meta: Meta }>(`${path}/versions`);
  if (options.json) return printJson({ items });
  const rows = items.map(({ meta: { version, revision, updatedAt, updatedBy, labels = {} } }) => {
    const own = Object.keys(labels).filter((label) => labels[label] === version);
    return [version, revision, updatedAt, updatedBy, own.join(', ')];
  });
  print(table(['VERSION', 'REVISION', 'WRITTEN', 'BY', kind === 'prompt' ? 'LABELS' : ''], rows));
}
