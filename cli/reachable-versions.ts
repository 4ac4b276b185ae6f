import type { Bundle } from '../schemas/bundle.js';
import type { PromptRef } from '../schemas/compile-request.js';
import type { LabelRecord } from '../schemas/releases.js';
import { withoutMeta } from '../src/catalog/read/kinds.js';
import { parseLabelId } from '../src/catalog/read/pointers.js';

export interface ReachableVersion {
  /** How a caller asks for it, which also decides the versions of its partials. */
  readonly ref: PromptRef;
  readonly version: number;
  /** Its place in the history. */
  readonly index: number;
}

/** Each label's version in a checked history, and each other one that the bundle's `prompts` do not show. */
export function reachableVersions({ history = [], prompts = [] }: Bundle): ReachableVersion[] {
  const last = new Map(history.map((entry) => [`${entry.kind} ${entry.id}`, entry]));
  const labelsByVersion = new Map<string, string[]>();
  for (const { kind, id, body } of last.values()) {
    if (kind !== 'label' || !body) continue;
    const { kind: labelled, id: name, label } = parseLabelId(id);
    const key = `${labelled} ${name} ${(body as LabelRecord).version}`;
    labelsByVersion.set(key, [...(labelsByVersion.get(key) ?? []), label]);
  }
  const listed = new Set(prompts.map((prompt) => JSON.stringify(withoutMeta(prompt))));

  return history.flatMap(({ kind, id: name, body, version }, index): ReachableVersion[] => {
    const newest = kind === 'prompt' && last.get(`prompt ${name}`)?.body;
    if (!body || !newest) return [];
    const labels = labelsByVersion.get(`prompt ${name} ${version}`);
    if (labels) return labels.map((label) => ({ ref: { name, label }, version, index }));
    return body === newest && listed.has(JSON.stringify(body)) ? [] : [{ ref: { name, version }, version, index }];
  });
}
