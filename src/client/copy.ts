import type { FeedPage } from '../../schemas/feed.js';
import { fromFeed, toFeed } from '../catalog/feed/feed-change.js';
import { Snapshot } from '../catalog/read/snapshot.js';
import type { Change } from '../store/change.js';
import { advanceHistory, type PromptHistory } from './prompt-history.js';

/** A client's copy of the configuration at one revision. It never changes. */
export class Copy {
  private constructor(
    readonly snapshot: Snapshot,
    readonly prompts: PromptHistory,
    readonly cursor: string,
    readonly release: string,
  ) {}

  /** `pages` follow `before`, or start with a reset, and end with one that has no more. */
  static from(pages: readonly FeedPage[], before: Copy | undefined): Copy {
    const { cursor, revision, release } = pages.at(-1) as FeedPage;
    const base = pages[0]?.reset ? undefined : before;
    if (base?.cursor === cursor && base.release === release) return base;
    const changes = pages.flatMap((page) => page.changes.map(fromFeed));
    // The last change gives a snapshot its revision, and the feed leaves out those of keys.
    const head = fromFeed({ kind: 'key', id: '', action: 'delete', version: 0, revision, body: null });
    const prompts = changes.filter((change): change is Change<'prompt'> => change.kind === 'prompt');
    return new Copy(
      (base?.snapshot ?? Snapshot.EMPTY).advance([...changes, head]),
      advanceHistory(base?.prompts ?? new Map(), prompts),
      cursor,
      release,
    );
  }

  /** All of it, as one page. */
  toJSON(): FeedPage {
    const { snapshot, cursor, release } = this;
    const { site, tag, app, label } = snapshot.records;
    const others = [site, tag, app, label].flatMap((ofKind): Change[] => [...ofKind.values()]);
    const changes = [...others, ...[...this.prompts.values()].flat()].map(toFeed);
    return { release, revision: snapshot.revision, cursor, reset: true, more: false, changes };
  }
}
