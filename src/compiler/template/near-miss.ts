import { quote } from '../../quote.js';
import type { DirectiveBody } from './directive.js';
import type { Fault } from './fault.js';
import { matchAt } from './match-at.js';
import { NAME, NAME_CHARACTERS, readName } from './names.js';

/** Braces that are no directive, though their author plainly meant them to do something. Any others are text. */
export interface NearMiss {
  readonly code: Fault['code'];
  readonly written: string;
  readonly cause: string;
  /** What it counts as, so that the rest of its section is not blamed too. */
  readonly standIn?: DirectiveBody;
}

const STRUCTURE = /^(?:[#^/>]|else\s+if\b)/;
const DELIMITER_CHANGE = /^\s*=.*=\s*$/;
const FIRST_WORD = new RegExp(String.raw`^~?([#^/])[\s*>]*([.${NAME_CHARACTERS}]+)`, 'u');
const STRING = /"[^"\\\n]*(?:\\.[^"\\\n]*)*"?|'[^'\\\n]*(?:\\.[^'\\\n]*)*'?/g;
// The next patterns read what stands between the braces, with each string cut down to "".
/** How an expression starts. Data starts with a key and then a colon, a comma or one equals sign. */
const EXPRESSION_STARTS = [
  String.raw`[$@!]*${NAME}(?:[[(|+~%<>]|[=!]=|\?[.?]|\s+(?:[^\s:,=?]|==|\?[^:]))`,
  String.raw`""\s*(?:[|~+%*]|[=!]=|\.\p{L}|(?:if|in|is|or|and|not)\b)`,
  String.raw`[[{][^|]*[\]}] *\| *\p{L}`,
];
const EXPRESSION = new RegExp(String.raw`^[-+]?[\s(]*(?:${EXPRESSION_STARTS.join('|')})`, 'u');
/** Statements, a method's body, or the first of several lists. */
const CODE = /;|\) ?\{|^[^{]*\}/;
/** Plain words, on lines of their own. */
const PROSE = /^[ \t\r]*\n[^"([|=]*$/;
const LONE_STRING = /^[-+]?\s*""\s*-?$/;

const VALUE = String.raw`~?\s*(?![-\d.]+\s*\})(?:json\s+|[@&])?${NAME}\s*~?`;
// `{{a}, {b}}` and `{{0}, 1}` are nested lists, and `{{{a}}: {{b}}}` is two values in braces.
const REST_OF_LIST = String.raw`(?:,\s*\{[^{}]*\})+\s*\}`;
const REST_OF_BRACES = String.raw`(?:[^{}\n]|\{\{[^{}]*\}\})*(?:\n\s*)?\}`;
const LOST_CLOSER = new RegExp(
  String.raw`\{\{${VALUE}\}(?!\}|${REST_OF_LIST})|\{\{\{${VALUE}\}\}(?!${REST_OF_BRACES})`,
  'uy',
);
const JINJA_STATEMENT = /\{%[-+]?\s*[a-z]{2}(?:(?!\{%)[^])*?(?<!\\)%\}/iy;
// `${#list}` is a shell's, and `{#id}` Markdown's.
const JINJA_COMMENT = /(?<!\$)\{#(?:[-+\s](?:(?!\{#)[^])*?|(?:[^{}]|\{\{[^{}]*\}\}|\{(?!#)[^{}]*\})*?)#\}/y;
// After a letter, the backslash is a path's.
const ESCAPE = /(?<=(?:^|[\s"'`(])\\)/y;

const ADVICE: readonly [RegExp, string][] = [
  [/^\{#/, 'Write a comment as {{!-- … --}}.'],
  [/^\{\{\s*\$[\w.]+\s*\}\}$/, 'Write the name without its $.'],
  [/^\{\{~?\s*(?:role|section)\s/, 'A prompt is the text of one message: write any others as entries of chat.'],
  [/^\{\{~?\s*media\s/, 'A template gives only text: send images and files in messages.'],
];
const FORMS =
  'This one has {{a.b}}, {{list.0}}, {{json a}}, {{#if a}}, {{else if b}} and {{#each list}}: work out anything else in state.';

function foreign(written: string): NearMiss {
  const advice = ADVICE.find(([pattern]) => pattern.test(written))?.[1] ?? FORMS;
  return { code: 'foreign_syntax', written, cause: `${quote(written)} is from another template language. ${advice}` };
}

/** For a pair of delimiters with no directive between them. */
export function malformedSection(inner: string, written: string): NearMiss | undefined {
  const trimmed = inner.trim();
  // On a line of its own, a `#` or `/` more likely starts a comment in code.
  if (!STRUCTURE.test(/[\r\n]/.test(inner) && !trimmed.startsWith('else') ? inner : trimmed)) return undefined;
  const forms = '{{#name}}, {{^name}}, {{#if name}}, {{#unless name}}, {{#each name}}, {{else if name}} or {{> name}}';
  const cause = `${quote(written)} is malformed. These tags take one name and no expression: ${forms}.`;
  return { code: 'template_syntax', written, cause, standIn: sectionMeantBy(trimmed) };
}

export const LONGEST_DELIMITER = 32;

export function malformedDelimiters(written: string): NearMiss {
  const rule = `Give two delimiters of at most ${LONGEST_DELIMITER} characters each, with no space or = in them`;
  return { code: 'template_syntax', written, cause: `${quote(written)} cannot change the delimiters. ${rule}.` };
}

/** For a pair of `{{` and `}}` that is neither a directive nor a malformed one. */
export function foreignExpression(inner: string, written: string): NearMiss | undefined {
  const holdsNoData = inner.trim() !== '' && !/["':{}\r\n]/.test(inner);
  if (holdsNoData && DELIMITER_CHANGE.test(inner)) return malformedDelimiters(written);
  return holdsNoData || isExpression(inner) ? foreign(written) : undefined;
}

function isExpression(inner: string): boolean {
  const bare = inner.replace(STRING, '""');
  // `{{"a"}}` may be a list of lists, which has neither Jinja's padding nor its reasons to quote.
  if (LONE_STRING.test(bare)) return /^[-\s]|[\\{]/.test(inner);
  return EXPRESSION.test(bare) && !CODE.test(bare) && !PROSE.test(bare);
}

/** For an opening delimiter that has no closing one before the next. `rest` follows it. */
export function unclosedSection(open: string, rest: string, close: string): NearMiss | undefined {
  if (!/^~?[#^/>!]/.test(rest)) return undefined;
  const written = open + (rest.split('\n')[0] as string);
  const cause = `the tag ${quote(written)} does not end with ${close}.`;
  return { code: 'template_syntax', written: open, cause, standIn: sectionMeantBy(rest) };
}

function sectionMeantBy(inner: string): DirectiveBody | undefined {
  const [, sigil, closer = ''] = FIRST_WORD.exec(inner) ?? [];
  const name = readName(closer);
  return name && (sigil === '/' ? { kind: 'close', closer } : { kind: 'open', mode: 'section', name, closer });
}

/** `{{name}`. */
export function lostCloser(text: string, start: number): NearMiss | undefined {
  const [written] = matchAt(LOST_CLOSER, text, start) ?? [];
  if (written === undefined) return undefined;
  return { code: 'template_syntax', written, cause: `${quote(written)} lacks a closing brace. Add it.` };
}

/** `{name}}`, where no earlier brace is still open. */
export function lostOpener(written: string): NearMiss {
  return { code: 'template_syntax', written, cause: `${quote(written)} lacks an opening brace. Add it.` };
}

// It ends at the first brace outside quotes, so at most three of these searches overlap: one for each kind of quote.
const QUOTED_BRACES = /\{\{(?:"[^"\n]*"|'[^'\n]*'|[^{}"'\n]+)*/y;

/** An expression with braces in one of its strings, such as `{{ "{{" }}`. */
export function expressionAroundBraces(text: string, start: number): NearMiss | undefined {
  const [begun = ''] = matchAt(QUOTED_BRACES, text, start) ?? [];
  return text.startsWith('}}', start + begun.length) && isExpression(begun.slice(2))
    ? foreign(`${begun}}}`)
    : undefined;
}

/** `{% … %}` and `{# … #}`. */
export function jinjaTag(text: string, start: number): NearMiss | undefined {
  const match = matchAt(text[start + 1] === '%' ? JINJA_STATEMENT : JINJA_COMMENT, text, start);
  return match ? foreign(match[0]) : undefined;
}

/** Handlebars prints `\{{name}}` as `{{name}}`, and Mustache as a backslash and a value. */
export function escapedDirective(text: string, start: number, end: number): NearMiss | undefined {
  if (!matchAt(ESCAPE, text, start)) return undefined;
  const written = text.slice(start, end);
  const cause = `the backslash before ${quote(written)} escapes nothing here. To print both, put {{!}} between them.`;
  return { code: 'foreign_syntax', written, cause };
}
