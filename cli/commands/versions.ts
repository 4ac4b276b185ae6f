import type { Meta } from '../../schemas/common.js';
import type { DocumentKind } from '../../schemas/documents.js';
import { Client } from '../client.js';
import type { CommonOptions } from '../options.js';
import { table } from '../output/table.js';
import { print, printJson } from '../output/terminal.js';
import { documentPath } from '../paths.js';

export async function versions(kind: DocumentKind, id: string | undefined, options: CommonOptions): Promise<void> {
  const path = documentPath(kind, id);
  const items = await new Client(options).list<{ meta: Meta }>(`${path}/versions`);
  if (options.json) return printJson({ items });
  const rows = items.map(({ meta: { version, revision, updatedAt, updatedBy, labels, rollouts = {}, note = '' } }) => {
    const own = Object.keys(labels).filter((label) => labels[label] === version);
    const shares = Object.entries(rollouts).flatMap(([label, to]) =>
      to.version === version ? `${to.percent}% of ${label}` : [],
    );
    return [version, revision, updatedAt, updatedBy, [...own, ...shares].join(', '), note];
  });
  print(table(['VERSION', 'REVISION', 'WRITTEN', 'BY', 'LABELS', 'NOTE'], rows));
}
