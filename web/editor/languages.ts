import { json } from '@codemirror/lang-json';
import { indentOnInput } from '@codemirror/language';
import type { Extension } from '@codemirror/state';
import { Decoration, MatchDecorator, ViewPlugin, type ViewUpdate } from '@codemirror/view';

const VALUE = Decoration.mark({ class: 'cm-template-value' });
const LOGIC = Decoration.mark({ class: 'cm-template-logic' });

/** Only a reading aid: the server decides what is a tag. */
const templateTags = new MatchDecorator({
  regexp: /\{\{[^{}"':]+\}\}/g,
  decoration: ([tag]) => (/^\{\{\s*(?:[#^/>!]|else\b)/.test(tag) ? LOGIC : VALUE),
});

const template = ViewPlugin.define(
  (view) => ({
    decorations: templateTags.createDeco(view),
    update(update: ViewUpdate): void {
      this.decorations = templateTags.updateDeco(update, this.decorations);
    },
  }),
  { decorations: (plugin) => plugin.decorations },
);

export const LANGUAGES = { text: [], template, json: [json(), indentOnInput()] } satisfies Record<string, Extension>;
export type Language = keyof typeof LANGUAGES;
