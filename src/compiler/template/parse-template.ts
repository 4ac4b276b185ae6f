import Mustache, { type TemplateSpans } from 'mustache';
import { COST, spend } from '../../capacity/effort.js';
import { passageOf } from '../tokens/passage.js';
import type { Node, SectionNode, Template } from './ast.js';
import { NAME_CHARACTERS, readName, readPlaceholder } from './names.js';
import { foreignSyntax, hasDefaultDelimiters, scanTags, type Tag } from './scan.js';
import { skeletonOf } from './skeleton.js';

// A writer of our own, without its unbounded cache, leaves a host program's mustache settings alone.
const parser = Object.assign(new Mustache.Writer(), { templateCache: undefined });

const JINJA_KEYWORDS = 'if|elif|elsif|else|for|unless|set|assign|include|extends|block|macro|raw|with|case|when';
const JINJA_TAG = new RegExp(String.raw`\{%[-+]?\s*(?:end)?(?:${JINJA_KEYWORDS})\b(?:(?!\{%)[^])*?%\}`);
const SINGLE_BRACES = new RegExp(String.raw`(?<![$\\])\{([.${NAME_CHARACTERS}]+)\}`, 'gu');

/** Reads `template` syntax. mustache nests the sections and strips the standalone lines. */
export function parseTemplate(text: string): Template {
  const tags = scanTags(text);
  spend(tags.length * COST.parsedTag);
  const skeleton = skeletonOf(text, tags);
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
      const jinja = JINJA_TAG.exec(stretch);
      if (jinja) throw foreignSyntax(jinja[0], start + jinja.index);
      for (const { 0: written, 1: inner = '', index } of stretch.matchAll(SINGLE_BRACES)) {
        spend(COST.parsedTag);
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
      const tag = tags[index] as Tag;
      const offset = tag.start;
      if (tag.kind === 'variable') {
        const placeholder = readPlaceholder(tag.name.text);
        const [form, written] = [tag.verbatim ? 'verbatim' : 'guarded', text.slice(offset, tag.end)] as const;
        nodes.push(
          placeholder
            ? { type: 'placeholder', name: placeholder, offset }
            : { type: 'variable', name: tag.name, form, written, offset },
        );
      } else if (tag.kind === 'open') {
        const body: Node[] = [];
        const branches = [{ mode: tag.mode, name: tag.name, offset, body }];
        const inner: SectionNode = { type: 'section', branches, otherwise: [], offset };
        nodes.push(inner);
        addSpans(span[4] as TemplateSpans, body, inner);
      } else if (tag.kind === 'else' && section) {
        nodes = tag.name ? [] : section.otherwise;
        if (tag.name) section.branches.push({ mode: 'if', name: tag.name, offset, body: nodes });
      } else if (tag.kind === 'partial') {
        const { before = '', after = '' } = skeleton.margins.get(index) ?? {};
        const [indent, written] = [before.replace(/[^ \t]/g, ''), before + text.slice(offset, tag.end) + after];
        nodes.push({ type: 'partial', name: tag.name, indent, written, offset });
      } else if (tag.kind === 'delimiters') {
        defaultDelimiters = hasDefaultDelimiters(tag);
      }
    }
  };

  const nodes: Node[] = [];
  addSpans(parser.parse(skeleton.text, ['{{', '}}']) as TemplateSpans, nodes);
  return { text, nodes };
}
