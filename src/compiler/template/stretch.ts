import type { Passage } from '../tokens/passage.js';
import type { Node } from './ast.js';

export type PassageOf = (text: string) => Passage;

/** Turns a stretch of a template into nodes, from left to right. What lies between those that it is given is text. */
export class Stretch {
  constructor(
    private readonly text: string,
    private readonly passageOf: PassageOf,
    readonly nodes: Node[] = [],
    private done = 0,
  ) {}

  /** Takes out the text from `start` to `end`, and puts the node in its place, if there is one. */
  replace(start: number, end: number, node?: Node): void {
    this.textUpTo(start);
    if (node) this.nodes.push(node);
    this.done = end;
  }

  textUpTo(end: number): void {
    if (end <= this.done) return;
    this.nodes.push({ type: 'text', passage: this.passageOf(this.text.slice(this.done, end)), offset: this.done });
    this.done = end;
  }
}
