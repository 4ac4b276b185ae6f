import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import { lintGutter, lintKeymap, setDiagnostics } from '@codemirror/lint';
import { Annotation, Compartment, EditorState } from '@codemirror/state';
import {
  EditorView,
  highlightActiveLine,
  highlightSpecialChars,
  keymap,
  lineNumbers,
  placeholder,
} from '@codemirror/view';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Finding } from '../api/types';
import { diagnosticsOf, rangeOf } from './diagnostics';
import { LANGUAGES, type Language } from './languages';
import { useSought, within, type Holds } from './places';
import { theme } from './theme';

interface Props {
  readonly label: string;
  readonly language: Language;
  readonly value: string;
  readonly placeholder?: string;
  readonly readOnly?: boolean;
  readonly holds: Holds;
  /** It marks those that it holds. Undefined leaves the last marks, which move with the text, until newer ones arrive. */
  readonly findings?: readonly Finding[];
  readonly onChange: (value: string) => void;
}

const fromProps = Annotation.define<true>();
const settings = new Compartment();

const BASICS = [
  theme,
  lintGutter(),
  lineNumbers(),
  history(),
  highlightSpecialChars(),
  highlightActiveLine(),
  EditorView.lineWrapping,
  // Tab is not bound, so it still moves the focus.
  keymap.of([...defaultKeymap, ...historyKeymap, ...lintKeymap]),
  // A stored carriage return is a byte of the prompt, and an edit keeps it. A pasted one is the clipboard's.
  EditorState.lineSeparator.of('\n'),
  EditorView.clipboardInputFilter.of((text) => text.replaceAll('\r\n', '\n')),
];

export function CodeEditor(props: Props): JSX.Element {
  const { label, language, value, readOnly = false, holds } = props;
  const isJson = language === 'json';
  const marks = props.findings?.flatMap((finding) => (!finding.tag && within(holds, finding)) || []);
  const sought = useSought(holds);
  const host = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(null);
  const onChange = useRef(props.onChange);
  onChange.current = props.onChange;

  useLayoutEffect(() => {
    // In a shadow root CodeMirror adopts a style sheet. Elsewhere it adds a style element, which the policy forbids.
    const root = (host.current as HTMLDivElement).attachShadow({ mode: 'open' });
    const report = EditorView.updateListener.of(({ docChanged, transactions, state }) => {
      if (docChanged && !transactions.some((each) => each.annotation(fromProps))) onChange.current(state.sliceDoc());
    });
    const editor = new EditorView({ root, parent: root, doc: value, extensions: [BASICS, settings.of([]), report] });
    view.current = editor;
    return () => editor.destroy();
  }, []);

  useLayoutEffect(() => {
    const effects = settings.reconfigure([
      LANGUAGES[language],
      EditorState.readOnly.of(readOnly),
      EditorView.contentAttributes.of({ 'aria-label': label }),
      props.placeholder ? placeholder(props.placeholder) : [],
    ]);
    view.current?.dispatch({ effects });
  }, [label, language, readOnly, props.placeholder]);

  useLayoutEffect(() => {
    const editor = view.current;
    if (!editor || editor.state.sliceDoc() === value) return;
    editor.dispatch({
      changes: { from: 0, to: editor.state.doc.length, insert: value },
      annotations: fromProps.of(true),
    });
  }, [value]);

  useLayoutEffect(() => {
    const editor = view.current;
    if (editor && marks) editor.dispatch(setDiagnostics(editor.state, diagnosticsOf(editor, isJson, marks)));
  }, [JSON.stringify(marks), value]);

  useLayoutEffect(() => {
    const editor = view.current;
    if (!editor || !sought) return;
    sought.found();
    const { from } = rangeOf(editor.state, isJson, sought.place);
    editor.dispatch({ selection: { anchor: from }, effects: EditorView.scrollIntoView(from, { y: 'center' }) });
    editor.focus();
  });

  return <div ref={host} class={readOnly ? 'editor read-only' : 'editor'} />;
}
