import Mustache, { type TemplateSpans } from 'mustache';
import { COST, spend } from '../../capacity/effort.js';
import type { Passage } from '../tokens/passage.js';
import type { Node, SectionNode, Template } from './ast.js';
import { NAME_CHARACTERS, readName, readPlaceholder } from './names.js';
import { foreignSyntax, hasDefaultDelimiters, scanDirectives, type Directive } from './scan.js';
import { skeletonOf } from './skeleton.js';

// A writer of our own, without its unbounded cache, leaves a host program's mustache settings alone.
const parser = Object.assign(new Mustache.Writer(), { templateCache: undefined });

const JINJA_KEYWORDS = 'if|elif|elsif|else|for|unless|set|assign|include|extends|block|macro|raw|with|case|when';
const JINJA_DIRECTIVE = new RegExp(String.raw`\{%[-+]?\s*(?:end)?(?:${JINJA_KEYWORDS})\b(?:(?!\{%)[^])*?%\}`);
const SINGLE_BRACES = new RegExp(String.raw`(?<![$\\])\{([.${NAME_CHARACTERS}]+)\}`, 'gu');

/** Reads `template` syntax. mustache nests the sections and strips the standalone lines. */
export function parseTemplate(text: string, passageOf: (text: string) => Passage): Template {
  const directives = scanDirectives(text);
  spend(directives.length * COST.parsedNode);
  const skeleton = skeletonOf(text, directives);
  const sourceOffset = (offset: number): number => skeleton.offsets.get(offset) as number;
  let defaultDelimiters = true;

  const addText = (nodes: Node[], start: number, end: number): void => {
    const stretch = text.slice(start, end);
    let done = 0;
    const addLiteral = (upTo: number): void => {
      if (upTo > done)
        nodes.push({ type: 'text', passage: passageOf(stretch.slice(done, upTo)), offset: start + done });
    };
    if (defaultDelimiters && stretch.includes('{')) {
      const jinja = JINJA_DIRECTIVE.exec(stretch);
      if (jinja) throw foreignSyntax(jinja[0], start + jinja.index);
      for (const { 0: written, 1: inner = '', index } of stretch.matchAll(SINGLE_BRACES)) {
        spend(COST.parsedNode);
        const name = inner === '.' ? undefined : readName(inner);
        if (!name) continue;
        addLiteral(index);
        nodes.push({ type: 'variable', name, form: 'single', written, offset: start + index });
        done = index + written.length;
      }
    }
    addLiteral(stretch.length);
  };

  const addSpans = (spans: TemplateSpans, first: Node[], section?: SectionNode): void => {
    let nodes = first;
    for (const span of spans) {
      if (span[0] === 'text') {
        addText(nodes, sourceOffset(span[2]), sourceOffset(span[3]));
        continue;
      }
      const index = Number(span[1]);
      const directive = directives[index] as Directive;
      const offset = directive.start;
      if (directive.kind === 'variable') {
        const placeholder = readPlaceholder(directive.name.text);
        const [form, written] = [
          directive.verbatim ? 'verbatim' : 'guarded',
          text.slice(offset, directive.end),
        ] as const;
        nodes.push(
          placeholder
            ? { type: 'placeholder', name: placeholder, offset }
            : { type: 'variable', name: directive.name, form, written, offset },
        );
      } else if (directive.kind === 'open') {
        const body: Node[] = [];
        const branches = [{ mode: directive.mode, name: directive.name, offset, body }];
        const inner: SectionNode = { type: 'section', branches, otherwise: [], offset };
        nodes.push(inner);
        addSpans(span[4] as TemplateSpans, body, inner);
      } else if (directive.kind === 'else' && section) {
        nodes = directive.name ? [] : section.otherwise;
        if (directive.name) section.branches.push({ mode: 'if', name: directive.name, offset, body: nodes });
      } else if (directive.kind === 'partial') {
        const { before = '', after = '' } = skeleton.margins.get(index) ?? {};
        const [indent, written] = [before.replace(/[^ \t]/g, ''), before + text.slice(offset, directive.end) + after];
        nodes.push({ type: 'partial', name: directive.name, indent, written, offset });
      } else if (directive.kind === 'delimiters') {
        defaultDelimiters = hasDefaultDelimiters(directive);
      }
    }
  };

  const nodes: Node[] = [];
  addSpans(parser.parse(skeleton.text, ['{{', '}}']) as TemplateSpans, nodes);
  return { text, nodes };
}
