import type { Prompt } from '../../../schemas/documents.js';
import type { Phase } from '../../../schemas/dynamic.js';
import { tagId } from '../../../schemas/features.js';
import { LIMITS } from '../../../schemas/limits.js';
import type { Syntax } from '../../../schemas/prompt-fields.js';
import { COST, spend } from '../../capacity/effort.js';
import type { Compiler } from '../../compiler/compile.js';
import { authoredTemplates, phaseOf } from '../../compiler/plan/authored-templates.js';
import { resolveRequest, type ResolvedRequest } from '../../compiler/plan/stored-prompt.js';
import { decideTags, usesInPhases } from '../../compiler/plan/tag-decisions.js';
import { includedTags } from '../../compiler/plan/tag-set.js';
import { scan } from '../../compiler/template/scan.js';
import { DEFAULT_ENCODING } from '../../compiler/tokens/tokenizer.js';
import { isWithin, requiredVariables } from '../../lint/required-variables.js';
import { Problem } from '../../problem.js';
import type { View } from '../read/view.js';
import type { Shift } from './shifts.js';

function partialsOf(name: string, view: View): string[] {
  const root = view.version('prompt', name)?.body;
  const reached = root ? [...view.partialsOf(root).keys()] : [];
  spend((1 + reached.length) * COST.validatedValue);
  return reached.filter((partial) => partial !== name);
}

function tagsOf(name: string, view: View): string[] {
  const uses = usesInPhases(view.version('prompt', name)?.body.phases);
  spend(uses.length * COST.step);
  return uses.map(({ ref }) => tagId(ref));
}

/** The prompts that use a changed partial or tag, both before the shift and after it. */
export function changesThroughOthers({ before, after, changed }: Shift): string[] {
  if (changed.prompt.size + changed.tag.size === 0) return [];
  const keeps = (name: string, usedBy: typeof tagsOf, ids: ReadonlySet<string>): boolean => {
    const used = new Set(ids.size > 0 ? usedBy(name, after).filter((id) => ids.has(id)) : []);
    return used.size > 0 && usedBy(name, before).some((id) => used.has(id));
  };
  return after
    .promptNames()
    .filter((name) => keeps(name, partialsOf, changed.prompt) || keeps(name, tagsOf, changed.tag));
}

/**
 * A partial's own needs do not count, since those who include it may meet them with a default or a loop. But one with
 * tests has callers of its own.
 */
export function newVariablesOf({ before, after, changed }: Shift, compiler: Compiler): string[] {
  if (changed.prompt.size === 0) return [];
  const affected = new Map<string, string[]>();
  for (const name of after.promptNames()) {
    const partials = partialsOf(name, after);
    if ([name, ...partials].some((each) => changed.prompt.has(each))) affected.set(name, partials);
  }
  const included = new Set(
    [...affected].flatMap(([name, partials]) => partials.filter((partial) => !affected.get(partial)?.includes(name))),
  );
  const requiredIn = (view: View, name: string): [variable: string, always: boolean][] =>
    view.version('prompt', name) ? [...requiredVariables(resolved(name, view, compiler), compiler.parse)] : [];
  return [...affected.keys()]
    .filter((name) => !included.has(name) || after.version('prompt', name)?.body.tests?.length)
    .flatMap((name) => {
      const [sent, required] = [requiredIn(before, name), requiredIn(after, name)];
      spend(sent.length * required.length * COST.step);
      // What only some branch printed, only some callers have sent.
      return required.flatMap(([wanted, always]) =>
        sent.some(([known, byAll]) => isWithin(known, wanted) && (byAll || !always)) ? [] : [wanted],
      );
    });
}

function resolved(name: string, view: View, { storedSizes }: Compiler): ResolvedRequest {
  return resolveRequest({ promptRef: { name }, label: view.label }, view, storedSizes);
}

/** All the templates of a stored prompt as they are written, with their partials filled in and each phase's tags after it. */
export function writtenOut(name: string, view: View, compiler: Compiler): { prompt: string; tokens: number } {
  const { request, syntax, findPartial } = resolved(name, view, compiler);
  let room: number = LIMITS.outputLength;
  const filled = (text: string, itsSyntax: Syntax, around: readonly string[]): string => {
    spend(COST.parsedNode + text.length * COST.readCharacter);
    if ((room -= text.length + 1) < 0) throw new Problem('limit_exceeded', 'Its partials make it too long.');
    let [result, from] = ['', 0];
    for (const token of itsSyntax === 'template' ? scan(text, { singles: false }) : []) {
      spend(COST.parsedNode);
      if (token.kind !== 'partial' || around.includes(token.name) || around.length > LIMITS.nesting) continue;
      const partial = findPartial(token.name);
      if (!partial || 'refusal' in partial) continue;
      result += text.slice(from, token.start) + filled(partial.text, partial.syntax, [...around, token.name]);
      from = token.end;
    }
    return result + text.slice(from);
  };
  const entriesOf = (phase: Phase): string => {
    // Whatever the site says of them, an app may turn them on.
    const decisions = phase.tagsEnabled ? decideTags([], phase, view.tags, []) : [];
    const { text } = compiler.tagBlocks.make(includedTags(decisions, view.tags)).segment.passage;
    return filled(text, 'text', []);
  };

  const texts = authoredTemplates(request as Prompt, syntax).flatMap((template) => {
    if (template.origin.kind === 'partial') return [];
    const phase = phaseOf(template, request);
    return [filled(template.text, template.syntax, []), phase ? entriesOf(phase) : ''];
  });
  const prompt = texts.filter((text) => text !== '').join('\n\n');
  return { prompt, tokens: compiler.passages.tokensOf(compiler.passages.of(prompt), DEFAULT_ENCODING) };
}
