import type { SectionMode } from './ast.js';
import { NAME_CHARACTERS, readName, type Name } from './names.js';

export type DirectiveBody =
  | { kind: 'comment' }
  | { kind: 'delimiters'; open: string; close: string }
  | { kind: 'variable'; name: Name; verbatim: boolean; json: boolean }
  | { kind: 'open'; mode: SectionMode; name: Name; closer: string }
  | { kind: 'else'; name?: Name }
  | { kind: 'close'; closer: string }
  | { kind: 'partial'; name: string };

/** One `{{…}}` of a template. A `~` inside either delimiter trims the white space on that side. */
export type Directive = DirectiveBody & { start: number; end: number; trimsBefore: boolean; trimsAfter: boolean };

const SECTION_HELPER = /^(if|unless|each)(?:\s+|$)/;
const JSON_HELPER = /^json\s+/;
const ELSE_IF = /^else\s+if\s+/;
const PARTIAL_NAME = new RegExp(`^[./${NAME_CHARACTERS}]+$`, 'u');

/** Reads what stands between two delimiters, trimmed. Undefined if that is no directive. */
export function readDirective(inner: string): DirectiveBody | undefined {
  const rest = inner.slice(1).trimStart();
  switch (inner[0]) {
    case '#': {
      const helper = SECTION_HELPER.exec(rest);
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
    case '&':
      return readVariable(rest, true);
    default: {
      if (inner === 'else') return { kind: 'else' };
      if (!ELSE_IF.test(inner)) return readVariable(inner, false);
      const name = readName(inner.replace(ELSE_IF, ''));
      return name && { kind: 'else', name };
    }
  }
}

export function readVariable(inner: string, verbatim: boolean): DirectiveBody | undefined {
  const json = JSON_HELPER.test(inner);
  const name = readName(json ? inner.replace(JSON_HELPER, '') : inner);
  return name && { kind: 'variable', name, verbatim, json };
}
