import { LIMITS } from '../../../schemas/limits.js';
import { quote } from '../../quote.js';
import type { Directive } from './directive.js';
import type { Fault, Report } from './fault.js';
import type { Name } from './names.js';
import { AS_TEXT } from './ways-out.js';

type Opener = Directive & { kind: 'open' };

/** Returns whether the sections balance. mustache could not say where in the author's text they do not. */
export function checkSections(source: string, directives: readonly Directive[], report: Report): boolean {
  const open: { opener: Opener; hadElse: boolean }[] = [];
  let balanced = true;
  const written = ({ start, end }: Directive): string => quote(source.slice(start, end));
  const refuse = (directive: Directive, cause: string): void => {
    balanced = false;
    report({ code: 'template_syntax', message: `${written(directive)} ${cause} ${AS_TEXT}`, offset: directive.start });
  };

  for (const directive of directives) {
    const section = open.at(-1);
    if (directive.kind === 'open') {
      if (open.length === LIMITS.nesting) {
        report(tooDeep(directive.start));
        return false;
      }
      open.push({ opener: directive, hadElse: false });
    } else if (directive.kind === 'else') {
      if (!section) refuse(directive, 'is outside any section. Put it between {{#if name}} and {{/if}}.');
      else if (section.hadElse) refuse(directive, "comes after this section's {{else}}. Remove one of them.");
      else section.hadElse = directive.name === undefined;
    } else if (directive.kind === 'close') {
      if (!section) {
        refuse(directive, 'closes a section that was never opened. Remove it.');
      } else if (section.opener.closer !== directive.closer) {
        refuse(
          directive,
          `does not close ${written(section.opener)}. Close that first, with ${closerOf(section.opener)}.`,
        );
      }
      // A closer that fits no open section is taken for a misspelling of the innermost.
      open.splice(open.findLastIndex(({ opener }) => opener.closer === directive.closer));
    }
  }
  for (const { opener } of open.toReversed()) refuse(opener, `is never closed. Add ${closerOf(opener)}.`);
  return balanced;
}

function closerOf({ closer }: Opener): string {
  return quote(`{{/${closer}}}`);
}

export function tooDeep(offset: number): Fault {
  const message = `sections and partials are nested more than ${LIMITS.nesting} deep. Flatten them, or end the recursion.`;
  return { code: 'limit_exceeded', message, offset };
}

export function notAList({ text }: Name, offset: number): Fault {
  const message = `{{#each}} needs a list, which ${quote(text)} is not. Send an array or object, or write {{#if}}.`;
  return { code: 'not_a_list', message, offset };
}
