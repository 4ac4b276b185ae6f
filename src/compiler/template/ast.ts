import type { Passage } from '../tokens/passage.js';
import { readPlaceholder, type Name, type PlaceholderName } from './names.js';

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
  readonly written: string;
  readonly offset: number;
  /** `{{{name}}}`, which is not guarded. */
  readonly verbatim: boolean;
  /** `{{json name}}`. */
  readonly json: boolean;
  /** Set for a template's `{name}`, which may be text after all. */
  readonly single: SingleBraces | undefined;
}

export interface SingleBraces {
  /** `{name?}`; or Python's `{name:.2f}` and `{name[0]}`, which are never filled. The last could be other code too. */
  readonly suffix: 'optional' | 'format' | 'formatOrCode' | undefined;
  /** Where it stands in Markdown code, if it does. */
  readonly inCode: 'alone' | 'amongText' | undefined;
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
  /** `text` syntax only: of the signs that it was meant as a template, the one that says most. */
  readonly sign?: Sign;
  /** `template` syntax only. */
  readonly braces?: BraceHabits;
}

/** What a template shows of how its author uses braces. */
export interface BraceHabits {
  /** It has a `{{name}}`. */
  readonly hasVariables: boolean;
  /** Where it holds `{{` as text, if it has no directive at all. */
  readonly doubledAt: number | undefined;
  /** Each `{name}` in code that no section or loop supplies a value for. */
  readonly namesInCode: readonly Name[];
}

export interface Excerpt {
  readonly written: string;
  readonly offset: number;
}

/** A section's closing directive, any other directive, or a tag of another template language. */
export interface Sign extends Excerpt {
  readonly kind: 'closer' | 'directive' | 'foreign';
}

export function variableNode(
  name: Name,
  written: string,
  offset: number,
  form: Partial<Pick<VariableNode, 'verbatim' | 'json' | 'single'>> = {},
): VariableNode {
  const { verbatim = false, json = false, single } = form;
  return { type: 'variable', name, written, offset, verbatim, json, single };
}

/** For a name that is printed: a placeholder if it is one, and else a variable. */
export function valueNode(
  name: Name,
  written: string,
  offset: number,
  verbatim = false,
): PlaceholderNode | VariableNode {
  const placeholder = readPlaceholder(name.text);
  return placeholder
    ? { type: 'placeholder', name: placeholder, offset }
    : variableNode(name, written, offset, { verbatim });
}

/** Whether the node prints its name's value, where there is one. */
export function printsValue({ single }: VariableNode, singleBraces: boolean | null | undefined): boolean {
  return !single || (singleBraces !== false && (single.suffix ?? 'optional') === 'optional');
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

/** The same, less those whose names a section's value or a loop's item may supply. */
export function* walkOutsideScopes(nodes: readonly Node[]): Generator<Node> {
  for (const node of nodes) {
    yield node;
    if (node.type !== 'section') continue;
    for (const { mode, body } of node.branches)
      if (mode !== 'section' && mode !== 'each') yield* walkOutsideScopes(body);
    yield* walkOutsideScopes(node.otherwise);
  }
}
