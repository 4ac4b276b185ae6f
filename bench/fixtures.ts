import type { App, Tag } from '../schemas/documents.js';
import { Prose } from './prose.js';

const TAGS_PER_APP = 8;

export interface Store {
  readonly tags: Tag[];
  readonly apps: App[];
}

/** Apps with all four blocks on, which come to about 5 KB each. */
export function storeOf(appCount: number, tagCount: number): Store {
  const prose = new Prose(1);
  const tags = Array.from({ length: tagCount }, (_, index) => ({
    scope: 'bench',
    tag: `widget${index}`,
    llmInstructionsMd: prose.text(prose.between(200, 500)),
    priority: index,
  }));
  const apps = Array.from({ length: appCount }, (_, index): App => {
    const chosen = new Set<Tag>();
    while (chosen.size < TAGS_PER_APP) chosen.add(prose.pick(tags));
    const agentInstructionAssistance = {
      enabled: true,
      includeOutputFormattingRequirements: true,
      includeInstructionsForTags: true,
      completeExampleInstructionLine: true,
      jsonOnlyImperativeInstructionLine: true,
    };
    const tagsEnabled = [...chosen].map(({ scope, tag }) => ({ scope, tag }));
    return { chatAppId: `app${index}`, features: { agentInstructionAssistance, tags: { tagsEnabled } } };
  });
  return { tags, apps };
}

/** Pairs prompts with apps, so that each prompt meets several apps and each app several prompts. */
export function requestsOf(
  requests: readonly object[],
  apps: readonly App[],
  count = Math.max(1000, apps.length, requests.length),
): object[] {
  return Array.from({ length: count }, (_, index) => ({
    chatAppId: apps[index % apps.length]?.chatAppId,
    ...requests[index % requests.length],
  }));
}
