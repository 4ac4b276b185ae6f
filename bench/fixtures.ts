import type { App, Tag } from '../schemas/documents.js';
import { NEVER_SEEN, Prose } from './prose.js';

const TAGS_PER_APP = 8;
const PROMPTS = 300;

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
    llmInstructionsMd: prose.text(prose.between(300, 700)),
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

/** Prompts of 0.5 to 8 KB, times `scale`; a third of them with characters beyond Latin-1. */
export function promptsOf(count = PROMPTS, scale = 1): string[] {
  const prose = new Prose(2);
  return Array.from({ length: count }, (_, index) => prose.text(prose.between(500, 8000) * scale, index % 3 === 0));
}

export const STATE = { name: 'the account holder', plan: 'Premium', ticket: NEVER_SEEN };

/** Puts the three values of `STATE` into the middle of the text's lines. */
export function templateOf(prompt: string): string {
  const words = prompt.split(' ');
  Object.keys(STATE).forEach((name, index) =>
    words.splice(Math.floor((words.length * (index + 1)) / 4), 0, `{{${name}}}`),
  );
  return words.join(' ');
}

export const WORKLOADS = {
  raw: (prompt: string) => ({ prompt }),
  template: (prompt: string) => ({ prompt: templateOf(prompt), state: STATE }),
  fresh: (prompt: string) => ({ prompt: `${prompt}\nThis conversation has the reference ${NEVER_SEEN}.` }),
};

/** Pairs prompts with apps, so that each prompt meets several apps and each app several prompts. */
export function requestsOf(
  requests: readonly object[],
  apps: readonly App[],
  count = Math.max(1000, apps.length),
): object[] {
  return Array.from({ length: count }, (_, index) => ({
    chatAppId: apps[index % apps.length]?.chatAppId,
    ...requests[index % requests.length],
  }));
}
