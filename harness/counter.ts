import type { Page } from '../schemas/common.js';
import type { Reply } from './client.js';
import type { Service } from './service.js';

const MARK = /count=(\d+);/g;
const TAGS = ['first', 'second'];

export interface CounterVersion {
  readonly revision: number;
  readonly value: number;
}

/**
 * A number that is kept in three documents, an app and its two tags, and so shows three times in the app's prompt:
 * twice from the cached tag block, and once from outside it.
 */
export class Counter {
  static readonly COPIES = TAGS.length + 1;

  constructor(readonly id: string) {}

  write(replica: Service, value: number): Promise<Reply> {
    const mark = `${this.id} count=${value};`;
    const tagsEnabled = TAGS.map((tag) => ({ scope: this.id, tag }));
    const agentInstructionAssistance = {
      enabled: true,
      includeInstructionsForTags: true,
      jsonOnlyImperativeInstructionLine: { enabled: true, line: mark },
    };
    return replica.call('POST', '/v1/config/apply', {
      tags: tagsEnabled.map((tag) => ({ ...tag, llmInstructionsMd: mark })),
      apps: [{ chatAppId: this.id, features: { agentInstructionAssistance, tags: { tagsEnabled } } }],
    });
  }

  compile(replica: Service): Promise<Reply> {
    return replica.call('POST', '/v1/compile', { chatAppId: this.id, prompt: 'Hello.' });
  }

  /** Another counter's marks are left out. */
  valuesIn(text: string): number[] {
    return [...text.matchAll(MARK)]
      .filter(({ index }) => text.endsWith(`${this.id} `, index))
      .map(([, digits]) => Number(digits));
  }

  /** As the database has it, newest first. */
  async history(replica: Service): Promise<CounterVersion[]> {
    const versions: CounterVersion[] = [];
    let cursor: string | undefined;
    do {
      const path = `/v1/apps/${this.id}/versions${cursor ? `?cursor=${encodeURIComponent(cursor)}` : ''}`;
      const page = (await replica.ok('GET', path)) as Page<{ meta: { revision: number } }>;
      for (const app of page.items) {
        versions.push({ revision: app.meta.revision, value: this.valuesIn(JSON.stringify(app))[0] ?? NaN });
      }
      cursor = page.nextCursor;
    } while (cursor);
    return versions;
  }
}
