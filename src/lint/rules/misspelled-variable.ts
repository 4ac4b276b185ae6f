import { distance } from 'fastest-levenshtein';
import type { Finding } from '../../../schemas/checks.js';
import { LIMITS } from '../../../schemas/limits.js';
import { COST, spend } from '../../capacity/effort.js';
import { readValue } from '../../compiler/template/values.js';
import { quote } from '../../quote.js';
import { at } from '../finding.js';
import type { Subject } from '../subject.js';
import { namesIn, variablesOf } from '../variables.js';

const MOST_COMPARISONS = 1_000_000;

/** A name that starts with `_` is never missing, so a slip in one would print nothing and go unnoticed. */
export function* misspelledVariable(subject: Subject): Generator<Finding> {
  const { request, templates } = subject;
  let unread: string[] | undefined;
  let comparisons = 0;
  for (const unit of templates.all) {
    for (const node of unit.allNodes) {
      for (const { path } of namesIn(node, request.singleBraces)) {
        const [head = ''] = path;
        if (!head.startsWith('_') || head.length > LIMITS.nameLength || readValue(request, [head]) !== undefined)
          continue;
        unread ??= unreadKeys(subject);
        if ((comparisons += unread.length) > MOST_COMPARISONS) return;
        spend(unread.length * COST.validatedValue);
        const meant = unread.find((key) => isOneSlipFrom(head, key));
        if (meant === undefined) continue;
        const message = `${quote(head)} has no value, so it is empty. The state has ${quote(meant)}, which nothing reads.`;
        yield { code: 'misspelled_variable', severity: 'warning', message, ...at(unit, node.offset) };
      }
    }
  }
}

/** A key that some template reads by its own name, such as `_rule1` beside `_rule2`, is accounted for. */
function unreadKeys(subject: Subject): string[] {
  const { state, defaults } = subject.request;
  const read = new Set(variablesOf(subject).map((name) => name.split('.')[0]));
  const keys = [...Object.keys(state ?? {}), ...Object.keys(defaults ?? {})];
  spend(keys.length * COST.step);
  return keys.filter((key) => !read.has(key));
}

/** One letter more, fewer or other, or two that have changed places. */
function isOneSlipFrom(name: string, key: string): boolean {
  if (Math.abs(name.length - key.length) > 1) return false;
  const letters = (text: string): string => text.split('').sort().join('');
  const edits = distance(name, key);
  return edits === 1 || (edits === 2 && letters(name) === letters(key));
}
