import type { Piece } from './pieces.js';

/** `spansLines` is for the tags of a section, and only those. */
type Token = string | { readonly tag: string; readonly spansLines?: boolean };

/** Text that promptc would refuse or read as a tag, alone or with the tag that follows it. */
const LIKE_A_TAG = /\{[{%#]|\{[^{}"\n]*\}\}|[{\\]$/;
const MAY_CLOSE_ELEMENT = /<\s*(?:\/|$)/;
/** Prints nothing, but keeps a line of section tags from being removed with its white space. */
const BLANK = '_blank';

export interface Written {
  readonly text: string;
  /** Whether its values go without the guard, which would change some. */
  readonly unguarded: boolean;
}

/** A promptc template that prints exactly these pieces, given `singleBraces: false`. */
export function writeTemplate(pieces: readonly Piece[]): Written {
  const texts = tokensOf(pieces, '').filter((token) => typeof token === 'string');
  const sigil = texts.some((text) => MAY_CLOSE_ELEMENT.test(text)) ? '&' : '';
  const tokens = tokensOf(pieces, sigil);
  const unguarded = tokens.some((token) => typeof token !== 'string' && token.tag.startsWith('&'));
  if (!texts.some((text) => LIKE_A_TAG.test(text))) return { text: layOut(tokens, '{{', '}}'), unguarded };
  let mark = '%';
  while (texts.some((text) => text.includes(`<${mark}`))) mark += '%';
  return { text: `{{=<${mark} ${mark}>=}}\n${layOut(tokens, `<${mark}`, `${mark}>`)}`, unguarded };
}

/** Neighbouring texts are joined, since together they may look like a tag. */
function tokensOf(pieces: readonly Piece[], sigil: string): Token[] {
  const tokens: Token[] = [];
  for (const piece of pieces) {
    const last = tokens.at(-1);
    if (typeof piece === 'string') {
      if (typeof last === 'string') tokens[tokens.length - 1] = last + piece;
      else if (piece !== '') tokens.push(piece);
    } else if (piece.kind === 'value') {
      tokens.push({ tag: `${sigil}${piece.json ? 'json ' : ''}${piece.name}` });
    } else {
      const [body, otherwise] = [tokensOf(piece.body, sigil), tokensOf(piece.otherwise, sigil)];
      const spansLines = [...body, ...otherwise].some((token) => typeof token === 'string' && token.includes('\n'));
      tokens.push({ tag: `#${piece.kind} ${piece.name}`, spansLines }, ...body);
      const [next, ...more] = piece.otherwise;
      if (typeof next === 'object' && next.kind === 'if' && more.length === 0) {
        tokens.push({ tag: `else if ${next.name}`, spansLines }, ...otherwise.slice(1, -1));
      } else if (otherwise.length > 0) tokens.push({ tag: 'else', spansLines }, ...otherwise);
      tokens.push({ tag: `/${piece.kind}`, spansLines });
    }
  }
  return tokens;
}

/** promptc removes a line of only section tags. So a tag that starts a line can have it, and no other line may look so. */
function layOut(tokens: readonly Token[], open: string, close: string): string {
  let written = '';
  let line = { hasSection: false, printed: '' };
  const endLine = (end: string): void => {
    const wouldGo = line.hasSection && line.printed.trim() === '' && line.printed + end !== '';
    written += (wouldGo ? open + BLANK + close : '') + end;
    line = { hasSection: false, printed: '' };
  };
  for (const token of tokens) {
    if (typeof token === 'string') {
      token.split('\n').forEach((text, index) => {
        if (index > 0) endLine('\n');
        written += text;
        line.printed += text;
      });
      continue;
    }
    written += open + token.tag + close;
    if (token.spansLines === undefined) line.printed += token.tag;
    else if (token.spansLines && !line.hasSection && line.printed === '') written += '\n';
    else line.hasSection = true;
  }
  endLine('');
  return written;
}
