import type { Bundle } from '../schemas/bundle.js';
import type { Prompt, VersionChoice } from '../schemas/documents.js';
import { parseLabelId } from '../src/catalog/read/snapshot.js';

export interface EarlierVersion {
  readonly prompt: Prompt;
  readonly version: number;
  /** Its place in the history. */
  readonly index: number;
  /** Those that point to it now. */
  readonly labels: readonly string[];
}

/** The versions in a checked history that callers can reach, less those that the bundle's `prompts` show as they are. */
export function earlierVersions({ history = [], prompts = [] }: Bundle): EarlierVersion[] {
  const last = new Map(history.map((entry) => [`${entry.kind} ${entry.id}`, entry]));
  const labelsByVersion = new Map<string, string[]>();
  for (const { kind, id, body } of last.values()) {
    if (kind !== 'label' || !body) continue;
    const { name, label } = parseLabelId(id);
    const key = `${name} ${(body as VersionChoice).version}`;
    labelsByVersion.set(key, [...(labelsByVersion.get(key) ?? []), label]);
  }
  const listed = new Set(prompts.map(({ meta: _meta, ...prompt }) => JSON.stringify(prompt)));

  return history.flatMap(({ kind, id, body, version }, index) => {
    const newest = kind === 'prompt' && last.get(`prompt ${id}`)?.body;
    if (!body || !newest || (body === newest && listed.has(JSON.stringify(body)))) return [];
    return { prompt: body as Prompt, version, index, labels: labelsByVersion.get(`${id} ${version}`) ?? [] };
  });
}
