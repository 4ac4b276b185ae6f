import { ApiError } from '../api/client';
import { findVersions, readDocument } from '../api/documents';
import type { Schemas } from '../api/types';
import { pick, prettyFields } from '../json';

export interface StoredChoice {
  readonly newest: Schemas['Meta'];
  readonly chosen: Schemas['Prompt'];
}

export async function loadStoredPrompt(ref: Schemas['PromptRef'], signal: AbortSignal): Promise<StoredChoice> {
  const address = { kind: 'prompt', id: ref.name } as const;
  const newest = await readDocument(address, signal);
  const version = ref.label === undefined ? (ref.version ?? newest?.meta.version) : newest?.meta.labels?.[ref.label];
  if (newest && version) {
    const [chosen] = version === newest.meta.version ? [newest] : await findVersions(address, [version], signal);
    if (chosen) return { newest: newest.meta, chosen: chosen as Schemas['Prompt'] };
  }
  throw new ApiError(`The prompt "${ref.name}", or this label of it, no longer exists. Pick another.`);
}

export function logicOf(stored: Schemas['Prompt']): string {
  return prettyFields(pick(stored, (key) => !['name', 'description', 'prompt', 'tests', 'meta'].includes(key)));
}
