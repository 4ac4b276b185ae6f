import { COST, spend } from '../../capacity/effort.js';
import { quote } from '../../quote.js';
import type { SectionMode } from './ast.js';
import { TemplateFault } from './fault.js';
import { NAME_CHARACTERS, readName, type Name } from './names.js';

type DirectiveBody =
  | { kind: 'comment' }
  | { kind: 'delimiters'; open: string; close: string }
  | { kind: 'variable'; name: Name; verbatim: boolean }
  | { kind: 'open'; mode: SectionMode; name: Name; closer: string }
  | { kind: 'else'; name?: Name }
  | { kind: 'close'; closer: string }
  | { kind: 'partial'; name: string };

/** One `{{…}}` of a template. */
export type Directive = DirectiveBody & { start: number; end: number };

export const AS_TEXT = 'To write it as text, change the delimiters first, as in {{=<% %>=}}.';

const TRIPLE = new RegExp(String.raw`\{\s*([@.${NAME_CHARACTERS}]+)\s*\}`, 'uy');
const COMMENT_START = /\s*!/y;
const DELIMITERS = /\s*=\s*([^\s=]{1,32})\s+([^\s=]{1,32})\s*=\s*/y;
const HELPER = /^(if|unless|each)(?:\s+|$)/;
const ELSE_IF = /^else\s+if\b/;
const PARTIAL_NAME = new RegExp(`^[./${NAME_CHARACTERS}]+$`, 'u');
const FILTER_OR_ELSE = new RegExp(String.raw`^(?:[.${NAME_CHARACTERS}]+\s*\||(?:elseif|elsif|elif)\s)`, 'u');
const STRUCTURE_SIGIL = /^[#^/>]/;

export function hasDefaultDelimiters({ open, close }: { open: string; close: string }): boolean {
  return open === '{{' && close === '}}';
}

/** Finds the well-formed directives, leftmost first, in one pass. All that lies between them is text. */
export function scanDirectives(text: string): Directive[] {
  const directives: Directive[] = [];
  let delimiters = { open: '{{', close: '}}' };
  // Kept between openers, so that many openers ahead of one distant closer do not each search for it.
  let closeAt = -1;

  const stickyDirective = (pattern: RegExp, from: number): { groups: string[]; end: number } | undefined => {
    pattern.lastIndex = from;
    const match = pattern.exec(text);
    if (!match || !text.startsWith(delimiters.close, pattern.lastIndex)) return undefined;
    return { groups: match.slice(1), end: pattern.lastIndex + delimiters.close.length };
  };

  const readDirective = (start: number): Directive | undefined => {
    const { open, close } = delimiters;
    const from = start + open.length;

    const triple = stickyDirective(TRIPLE, from);
    const name = triple && readName(triple.groups[0] as string);
    if (triple && name) return { kind: 'variable', name, verbatim: true, start, end: triple.end };

    const change = stickyDirective(DELIMITERS, from);
    if (change) {
      const [newOpen, newClose] = change.groups as [string, string];
      return { kind: 'delimiters', open: newOpen, close: newClose, start, end: change.end };
    }

    if (closeAt < from) closeAt = indexOrInfinity(text, close, from);
    const end = closeAt + close.length;
    COMMENT_START.lastIndex = from;
    if (closeAt !== Infinity && COMMENT_START.test(text)) return { kind: 'comment', start, end };

    if (closeAt === Infinity || indexOrInfinity(text, open, from) < closeAt) {
      if (!STRUCTURE_SIGIL.test(text.charAt(from))) return undefined;
      const written = text.slice(start, start + 40).split('\n')[0] as string;
      throw new TemplateFault(
        'template_syntax',
        `the tag ${quote(written)} does not end with ${close}. ${AS_TEXT}`,
        start,
      );
    }

    const inner = text.slice(from, closeAt);
    const body = readInner(inner.trim());
    if (body) return { ...body, start, end };
    refuseIfMeantAsDirective(inner, text.slice(start, end), start, hasDefaultDelimiters(delimiters));
    return undefined;
  };

  for (let start = text.indexOf('{{'); start !== -1;) {
    spend(COST.parsedNode);
    const directive = readDirective(start);
    if (directive) directives.push(directive);
    if (directive?.kind === 'delimiters') [delimiters, closeAt] = [directive, -1];
    start = text.indexOf(delimiters.open, directive ? directive.end : start + 1);
  }
  return directives;
}

function indexOrInfinity(text: string, part: string, from: number): number {
  const at = text.indexOf(part, from);
  return at === -1 ? Infinity : at;
}

function readInner(inner: string): DirectiveBody | undefined {
  const rest = inner.slice(1).trimStart();
  switch (inner[0]) {
    case '#': {
      const helper = HELPER.exec(rest);
      const mode = helper?.[1] as SectionMode | undefined;
      const name = readName(rest.slice(helper?.[0].length ?? 0));
      return name && { kind: 'open', mode: mode ?? 'section', name, closer: mode ?? rest };
    }
    case '^': {
      const name = readName(rest);
      return name && { kind: 'open', mode: 'inverted', name, closer: rest };
    }
    case '/':
      return readName(rest) && { kind: 'close', closer: rest };
    case '>':
      return PARTIAL_NAME.test(rest) ? { kind: 'partial', name: rest } : undefined;
    case '&': {
      const name = readName(rest);
      return name && { kind: 'variable', name, verbatim: true };
    }
    default: {
      if (inner === 'else') return { kind: 'else' };
      const elseIf = /^else\s+if\s+/.exec(inner);
      const name = readName(inner.slice(elseIf?.[0].length ?? 0));
      return name && (elseIf ? { kind: 'else', name } : { kind: 'variable', name, verbatim: false });
    }
  }
}

/** Braces that are no directive are text, unless their author plainly meant them to do something. */
function refuseIfMeantAsDirective(inner: string, written: string, offset: number, defaultDelimiters: boolean): void {
  const trimmed = inner.trim();
  const oneLine = !/[\r\n]/.test(inner);
  if (STRUCTURE_SIGIL.test(oneLine ? trimmed : inner) || ELSE_IF.test(trimmed)) {
    const forms =
      '{{#name}}, {{^name}}, {{#if name}}, {{#unless name}}, {{#each name}}, {{else if name}} or {{> name}}';
    const message = `${quote(written)} is malformed. These tags take one name and no expression: ${forms}. ${AS_TEXT}`;
    throw new TemplateFault('template_syntax', message, offset);
  }
  if (defaultDelimiters && oneLine && trimmed !== '' && (FILTER_OR_ELSE.test(trimmed) || !/["':{}]/.test(inner))) {
    throw foreignSyntax(written, offset);
  }
}

export function foreignSyntax(written: string, offset: number): TemplateFault {
  const forms = '{{a.b}}, {{list.0}}, {{#if a}}, {{else if b}} and {{#each list}}';
  const message = `${quote(written)} is from another template language. This one has ${forms}, and no filters. ${AS_TEXT}`;
  return new TemplateFault('foreign_syntax', message, offset);
}
