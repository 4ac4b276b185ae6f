import { HighlightStyle, syntaxHighlighting } from '@codemirror/language';
import { EditorView } from '@codemirror/view';
import { tags } from '@lezer/highlight';

/** The page's custom properties reach into the shadow root, so one theme serves light and dark. */
export const theme = [
  EditorView.theme({
    '&': { flex: '1', minWidth: '0', maxHeight: 'inherit', color: 'var(--text)', fontSize: '13px' },
    '&.cm-focused': { outline: 'none' },
    '.cm-scroller': { flex: '1', fontFamily: 'var(--mono)', lineHeight: '1.55' },
    '.cm-content': { padding: '8px 0', caretColor: 'var(--text)' },
    '.cm-gutters': { background: 'transparent', color: 'var(--muted)', border: 'none' },
    '.cm-activeLine': { background: 'transparent' },
    '&.cm-focused .cm-activeLine': { background: 'color-mix(in srgb, var(--accent) 7%, transparent)' },
    '.cm-placeholder': { color: 'var(--muted)' },
    '.cm-specialChar': { color: 'var(--error)' },
    '.cm-tooltip, .cm-panels': { background: 'var(--surface)', color: 'var(--text)', border: '1px solid var(--edge)' },
    '.cm-diagnostic': { maxWidth: '32rem', fontFamily: 'var(--sans)' },
    '.cm-template-value': { color: 'var(--value)', fontWeight: '600' },
    '.cm-template-logic': { color: 'var(--phase)', fontWeight: '600' },
  }),
  syntaxHighlighting(
    HighlightStyle.define([
      { tag: tags.propertyName, color: 'var(--block)' },
      { tag: tags.string, color: 'var(--tag)' },
      { tag: [tags.number, tags.bool, tags.null], color: 'var(--value)' },
    ]),
  ),
];
