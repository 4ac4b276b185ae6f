import Mustache, { type TemplateSpans } from 'mustache';
import { COST, spend } from '../../capacity/effort.js';
import { codeIn, standsAlone } from '../markdown/code.js';
import {
  valueNode,
  variableNode,
  walkOutsideScopes,
  type Node,
  type SectionNode,
  type Template,
  type VariableNode,
} from './ast.js';
import type { Directive } from './directive.js';
import type { Report } from './fault.js';
import { readPlaceholder, type Name } from './names.js';
import { scan } from './scan.js';
import { checkSections } from './sections.js';
import type { Single } from './single-braces.js';
import { skeletonOf } from './skeleton.js';
import { Stretch, type PassageOf } from './stretch.js';
import { waysOutOf } from './ways-out.js';

// A writer of our own, without its unbounded cache, leaves a host program's mustache settings alone.
const parser = Object.assign(new Mustache.Writer(), { templateCache: undefined });

/** Reads `template` syntax. mustache nests the sections and strips the standalone lines. */
export function parseTemplate(text: string, passageOf: PassageOf, report: Report): Template {
  const { directives, singles, doubledAt } = readTokens(text, report);
  spend(directives.length * COST.parsedNode);
  const skeleton = skeletonOf(text, directives);
  const sourceOffset = (offset: number): number => skeleton.offsets.get(offset) as number;
  const codeAt = codeIn(withBlankComments(text, directives));
  let [nextDirective, nextSingle] = [0, 0];

  const singleNode = ({ name, suffix, start, end }: Single): VariableNode => {
    const code = codeAt(start);
    const single = { suffix, inCode: code && (standsAlone(text, code, start, end) ? 'alone' : 'amongText') } as const;
    return variableNode(name, text.slice(start, end), start, { single });
  };

  const addText = (nodes: Node[], from: number, to: number): void => {
    while ((directives[nextDirective]?.start ?? Infinity) < to) nextDirective++;
    const start = directives[nextDirective - 1]?.trimsAfter ? to - text.slice(from, to).trimStart().length : from;
    const end = directives[nextDirective]?.trimsBefore ? from + text.slice(from, to).trimEnd().length : to;
    const stretch = new Stretch(text, passageOf, nodes, start);
    for (let single; (single = singles[nextSingle]) && single.start < end; nextSingle++) {
      stretch.replace(single.start, single.end, singleNode(single));
    }
    stretch.textUpTo(end);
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
      const [offset, written] = [directive.start, text.slice(directive.start, directive.end)];
      if (directive.kind === 'variable') {
        const { name, verbatim, json } = directive;
        nodes.push(json ? variableNode(name, written, offset, directive) : valueNode(name, written, offset, verbatim));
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
        const indent = before.replace(/[^ \t]/g, '');
        nodes.push({
          type: 'partial',
          name: directive.name,
          indent,
          written: before + written + after,
          offset,
        });
      }
    }
  };

  const nodes: Node[] = [];
  addSpans(parser.parse(skeleton.text, ['{{', '}}']) as TemplateSpans, nodes);
  const hasVariables = directives.some((each) => each.kind === 'variable' && !readPlaceholder(each.name.text));
  const namesInCode = singles.length === 0 ? [] : [...walkOutsideScopes(nodes)].flatMap(nameInCode);
  return {
    text,
    nodes,
    braces: { hasVariables, namesInCode, doubledAt: directives.length === 0 ? doubledAt : undefined },
  };
}

function nameInCode(node: Node): Name[] {
  return node.type === 'variable' && node.single?.inCode && !node.single.suffix ? [node.name] : [];
}

/** The model never reads a comment, so a backtick in one starts no code. */
function withBlankComments(text: string, directives: readonly Directive[]): string {
  let [blanked, done] = ['', 0];
  for (const { kind, start, end } of directives) {
    if (kind !== 'comment') continue;
    blanked += text.slice(done, start) + ' '.repeat(end - start);
    done = end;
  }
  return blanked + text.slice(done);
}

interface Tokens {
  readonly directives: readonly Directive[];
  readonly singles: readonly Single[];
  readonly doubledAt: number | undefined;
}

/** Past a fault, the directives are still such that mustache can read them. */
function readTokens(text: string, report: Report): Tokens {
  const [directives, singles]: [Directive[], Single[]] = [[], []];
  let doubledAt: number | undefined;
  let waysOut: string | undefined;
  for (const token of scan(text, { singles: true })) {
    if (token.kind === 'single') {
      singles.push(token);
    } else if (token.kind === 'doubled') {
      doubledAt ??= token.start;
    } else if (token.kind === 'nearMiss') {
      const { miss, start, end } = token;
      report({ code: miss.code, message: `${miss.cause} ${(waysOut ??= waysOutOf(text))}`, offset: start });
      if (miss.standIn) directives.push({ ...miss.standIn, start, end, trimsBefore: false, trimsAfter: false });
    } else {
      directives.push(token);
    }
  }
  const balanced = checkSections(text, directives, report);
  const outsideSections = ({ kind }: Directive): boolean => kind !== 'open' && kind !== 'else' && kind !== 'close';
  return { directives: balanced ? directives : directives.filter(outsideSections), singles, doubledAt };
}
