import { COST, spend } from '../capacity/effort.js';
import { fenceCloser, marksOf, type Mark, type Bracket } from '../compiler/markdown/marks.js';

export interface Element {
  readonly name: string;
  readonly offset: number;
  /** Undefined if the element is never closed. */
  content?: string;
}

export interface Elements {
  readonly elements: readonly Element[];
  /** Closing brackets that close nothing. */
  readonly strayClosers: readonly Bracket[];
}

/** What an element of this name holds, or undefined for other HTML. */
export type ContentKind = (name: string) => 'json' | 'markdown' | undefined;

/** The known elements of a reply, in order, leaving out those in Markdown code, comments and JSON content. */
export function elementsOf(text: string, kindOf: ContentKind): Elements {
  const marks = marksOf(text);
  const elements: Element[] = [];
  const strayClosers: Bracket[] = [];
  const open = new Map<string, { element: Element; from: number }[]>();

  /** Returns the index of the last mark that the bracket takes with it. */
  const readBracket = (bracket: Bracket, index: number): number => {
    const kind = kindOf(bracket.name);
    if (!kind) return index;
    const key = bracket.name.toLowerCase();
    if (bracket.kind === 'close') {
      const opener = open.get(key)?.pop();
      if (opener) opener.element.content = text.slice(opener.from, bracket.start);
      else strayClosers.push(bracket);
      return index;
    }
    const element: Element = {
      name: bracket.name,
      offset: bracket.start,
      content: bracket.kind === 'empty' ? '' : undefined,
    };
    elements.push(element);
    if (bracket.closer === undefined) return index;

    const content = text.slice(bracket.end, marks[bracket.closer]?.start);
    if ((kind === 'json' && !bracket.reopened) || isJsonContainer(content)) {
      element.content = content;
      return bracket.closer;
    }
    if (!open.has(key)) open.set(key, []);
    open.get(key)?.push({ element, from: bracket.end });
    return index;
  };

  for (let index = 0; index < marks.length; index++) {
    const mark = marks[index] as Mark;
    if (mark.kind === 'fence') index = fenceCloser(marks, index);
    else if (mark.kind !== 'close' && isEscaped(text, mark.start)) continue;
    else index = 'name' in mark ? readBracket(mark, index) : (mark.closer ?? index);
  }
  return { elements, strayClosers };
}

function isEscaped(text: string, offset: number): boolean {
  let start = offset;
  while (text[start - 1] === '\\') start--;
  return (offset - start) % 2 === 1;
}

function isJsonContainer(content: string): boolean {
  if (!/^\s*[{[]/.test(content)) return false;
  spend(content.length * COST.readCharacter + COST.fault);
  try {
    JSON.parse(content);
    return true;
  } catch {
    return false;
  }
}
