import type { AuditEntry } from '../schemas/bundle.js';
import { everyItem, type Reply } from './client.js';
import { Counter, type CounterVersion } from './counter.js';
import type { Service } from './service.js';

/** A counter in an app, a tag and a prompt with a test, read by label. Each value is a draft first, and then released. */
export class ReleasedCounter extends Counter {
  #reads = 0;

  constructor(
    id: string,
    /** The steps of each release, of which the last is 100. */
    private readonly percents: readonly number[],
  ) {
    super(id);
  }

  override async write(replica: Service, value: number): Promise<Reply> {
    const { id } = this;
    const mark = `${id} count=${value};`;
    const tests = [{ name: 'counts', request: { chatAppId: id }, expect: { contains: [mark] } }];
    const drafts = { ...this.documents(mark, ['only']), prompts: [{ name: id, prompt: mark, tests }] };
    const documents = [
      { kind: 'app', id },
      { kind: 'tag', id: `${id}/only` },
      { kind: 'prompt', id },
    ];
    const release = (percent: number): Promise<Reply> =>
      replica.call('POST', '/v1/releases', { label: id, documents, percent });

    let reply = await replica.call('POST', '/v1/config/apply', drafts);
    for (const percent of this.percents) {
      if (reply.status === 200) reply = await release(percent);
      // A restored backup may be in the middle of an older rollout.
      if (reply.status === 409)
        reply = (await release(0)).status === 200 ? await release(percent) : { ...reply, status: 503 };
    }
    return reply;
  }

  override compile(replica: Service): Promise<Reply> {
    const { id } = this;
    const request = { chatAppId: id, promptRef: { name: id }, label: id, rolloutKey: String(this.#reads++) };
    return replica.call('POST', '/v1/compile', request);
  }

  override async history(replica: Service): Promise<CounterVersion[]> {
    const values = (await super.history(replica)).map(({ value }) => value).reverse();
    const moves = await everyItem<AuditEntry>(replica, `/v1/changes?kind=label&id=app:${this.id}/${this.id}`);
    return moves.flatMap(({ revision, label: { version, rollout } = {} }) =>
      version
        ? [{ revision, value: values[version - 1] ?? NaN, candidate: rollout && values[rollout.version - 1] }]
        : [],
    );
  }
}
