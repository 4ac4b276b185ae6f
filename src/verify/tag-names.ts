import type { Tag } from '../../schemas/documents.js';
import { memoize } from '../memoize.js';

export function namesOf({ scope, tag }: Tag): string[] {
  return [tag, `${scope}.${tag}`];
}

/** Finds the tags that `<tag>` or `<scope.tag>` may mean. As in HTML, letter case matters only to tell two apart. */
export function tagsByName(tags: Iterable<Tag>): (name: string) => readonly Tag[] | undefined {
  const [exact, anyCase] = [new Map<string, Tag[]>(), new Map<string, Tag[]>()];
  const add = (index: Map<string, Tag[]>, name: string, tag: Tag): void => {
    if (!index.get(name)?.push(tag)) index.set(name, [tag]);
  };
  for (const tag of tags) {
    for (const name of namesOf(tag)) {
      add(exact, name, tag);
      add(anyCase, name.toLowerCase(), tag);
    }
  }
  return (name) => exact.get(name) ?? anyCase.get(name.toLowerCase());
}

export const finderOf = memoize((tags: readonly Tag[]) => tagsByName(tags));
