import type { Finding } from '../../../schemas/checks.js';
import { JSON_ONLY, OUTPUT_FORMATTING } from '../../compiler/blocks/wording.js';
import { quote } from '../../quote.js';
import { tagPlace, wordingPlace } from '../block-places.js';
import { canMeet } from '../choices.js';
import { codeOf } from '../code.js';
import { at, describePlace, type Place } from '../finding.js';
import { linesOf, type Line } from '../lines.js';
import type { Subject } from '../subject.js';

const SHORTEST_LINE = 60;
const MOST_COMPARED = 16;
// A line, and below it a table's row of dashes.
const TABLE_HEADER = /[^\n]*\n(?=[^|\n]*\|)(?=[^-\n]*-)[-|: \t>]+\r?(?:\n|$)/y;

/** A long line that one result can hold twice. Each is reported once, at its second place. */
export function* repeatedText(subject: Subject): Generator<Finding> {
  const { always, bases, appended, turns } = subject.outline;
  // Blocks come first, so that a finding points at the prompt's copy, which is the one to remove.
  const blocks = blockPlaces(subject).map((place) => [
    {
      node: { type: 'text', passage: subject.passages.recurring(place.text), offset: 0 } as const,
      place,
      choice: always,
    },
  ]);
  const seen = new Map<string, Line[] | 'reported'>();
  for (const leaves of [...blocks, ...[...bases, ...appended, ...turns].map((flow) => flow.leaves)]) {
    for (const line of linesOf(leaves)) {
      if (line.text.length < SHORTEST_LINE) continue;
      const before = seen.get(line.text) ?? [];
      if (before === 'reported' || (before.length > 0 && !isProse(line))) continue;
      const first = before.find(
        (other) => canMeet(other.choice, line.choice) && !(isBuiltIn(other) && isBuiltIn(line)) && isProse(other),
      );
      if (!first) {
        if (before.length < MOST_COMPARED) seen.set(line.text, [...before, line]);
        continue;
      }
      seen.set(line.text, 'reported');
      const where = `line ${at(first.place, first.offset).line} of ${describePlace(first.place)}`;
      const again = line.place.origin ? '' : `, and again in ${describePlace(line.place)}`;
      const message = `The model already reads ${quote(line.text)} in ${where}${again}. Say it once.`;
      yield { code: 'repeated_text', severity: 'warning', message, ...at(line.place, line.offset) };
    }
  }
}

/** Rules, table borders and table headers are layout, and code samples have good reason to share lines. */
function isProse({ text, place, offset }: Line): boolean {
  TABLE_HEADER.lastIndex = offset;
  const isHeader = text.includes('|') && TABLE_HEADER.test(place.text);
  return /\p{L}/u.test(text) && !isHeader && codeOf(place)(offset)?.kind !== 'fence';
}

/** The built-in tags share a rule, because each must stand alone. */
function isBuiltIn({ place }: Line): boolean {
  return place.tag?.startsWith('builtin/') ?? false;
}

function blockPlaces(subject: Subject): Place[] {
  const block = (name: Parameters<typeof wordingPlace>[1], text: string): Place[] =>
    subject.switches[name].enabled ? [wordingPlace(subject, name) ?? { text, label: `the built-in ${name}` }] : [];
  const tags = subject.switches.includeInstructionsForTags.enabled ? subject.tagsIn(undefined) : [];
  return [
    ...block('includeOutputFormattingRequirements', OUTPUT_FORMATTING),
    ...block('jsonOnlyImperativeInstructionLine', JSON_ONLY),
    ...tags.map((tag) => tagPlace(tag, 'llmInstructionsMd')),
    ...block('completeExampleInstructionLine', ''),
  ];
}
