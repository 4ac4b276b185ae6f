import { jsonParseLinter } from '@codemirror/lang-json';
import { ensureSyntaxTree } from '@codemirror/language';
import type { Diagnostic } from '@codemirror/lint';
import type { EditorState } from '@codemirror/state';
import type { EditorView } from '@codemirror/view';
import type { Finding } from '../api/types';
import type { Place } from './places';

interface Range {
  from: number;
  to: number;
}

/** The tag or word that starts at a place. */
function rangeInText({ doc }: EditorState, { line, column = 1 }: Place): Range {
  if (line === undefined) return { from: 0, to: 0 };
  const { from, text } = doc.line(Math.min(line, doc.lines));
  const offset = Math.min(column - 1, text.length);
  const length = /^(?:\{[^}]*\}+|<[^>]*>|\S*)/.exec(text.slice(offset))?.[0].length ?? 0;
  return { from: from + offset, to: from + offset + length };
}

/** The first line of the deepest value on the path that exists. */
function rangeInJson(state: EditorState, { field = [] }: Place): Range {
  let node = ensureSyntaxTree(state, state.doc.length)?.topNode.firstChild;
  if (!node) return { from: 0, to: 0 };
  for (const step of field) {
    const items: NonNullable<typeof node>[] = [];
    for (let child = node.firstChild; child; child = child.nextSibling) {
      if (/^\w/.test(child.name)) items.push(child);
    }
    const key = JSON.stringify(String(step));
    const next: typeof node | null | undefined =
      node.name === 'Array'
        ? items[Number(step)]
        : items.find(({ from }) => state.sliceDoc(from, from + key.length) === key)?.lastChild;
    if (!next) break;
    node = next;
  }
  return { from: node.from, to: Math.min(node.to, state.doc.lineAt(node.from).to) };
}

export function rangeOf(state: EditorState, isJson: boolean, place: Place): Range {
  return (isJson ? rangeInJson : rangeInText)(state, place);
}

export function diagnosticsOf(view: EditorView, isJson: boolean, marks: readonly Finding[]): Diagnostic[] {
  const faults = isJson && view.state.doc.toString().trim() !== '' ? jsonParseLinter()(view) : [];
  if (faults.length > 0) return faults;
  return marks.map((mark) => ({
    ...rangeOf(view.state, isJson, mark),
    severity: mark.severity,
    message: mark.message,
  }));
}
