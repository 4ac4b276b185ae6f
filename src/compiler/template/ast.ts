import type { Passage } from '../tokens/passage.js';
import type { Name, PlaceholderName } from './names.js';

export interface TextNode {
  readonly type: 'text';
  readonly passage: Passage;
  readonly offset: number;
}

export interface PlaceholderNode {
  readonly type: 'placeholder';
  readonly name: PlaceholderName;
  readonly offset: number;
}

export interface VariableNode {
  readonly type: 'variable';
  readonly name: Name;
  /** `{{name}}`, `{{{name}}}` or `{name}`. */
  readonly form: 'guarded' | 'verbatim' | 'single';
  readonly written: string;
  readonly offset: number;
}

export type SectionMode = 'section' | 'inverted' | 'if' | 'unless' | 'each';

export interface Branch {
  readonly mode: SectionMode;
  readonly name: Name;
  readonly offset: number;
  readonly body: Node[];
}

/** The opening directive's branch, then one for each `{{else if}}`. */
export interface SectionNode {
  readonly type: 'section';
  readonly branches: Branch[];
  readonly otherwise: Node[];
  readonly offset: number;
}

export interface PartialNode {
  readonly type: 'partial';
  readonly name: string;
  /** What stands before the directive, when it is alone on its line. */
  readonly indent: string;
  /** The directive, or its whole line when it is alone there. */
  readonly written: string;
  readonly offset: number;
}

export type Node = TextNode | PlaceholderNode | VariableNode | SectionNode | PartialNode;

export interface Template {
  readonly text: string;
  readonly nodes: readonly Node[];
  /** `text` syntax only: the first closing directive and the first `{{name}}` that pass through. */
  readonly passedCloser?: Excerpt;
  readonly passedName?: Excerpt;
}

export interface Excerpt {
  readonly written: string;
  readonly offset: number;
}

/** Every node in source order, in all branches. */
export function* walk(nodes: readonly Node[]): Generator<Node> {
  for (const node of nodes) {
    yield node;
    if (node.type !== 'section') continue;
    for (const branch of node.branches) yield* walk(branch.body);
    yield* walk(node.otherwise);
  }
}
