import type { Finding } from '../../../schemas/checks.js';
import { contentFault } from '../../verify/content.js';
import { tagsByName } from '../../verify/tag-names.js';
import { tagPlace, wordingPlace } from '../block-places.js';
import { at, describePlace } from '../finding.js';
import { jsonExamples } from '../json-examples.js';
import type { Subject } from '../subject.js';

/** JSON that the model is shown, and that verify would refuse if the model copied it. */
export function* invalidJsonExample(subject: Subject): Generator<Finding> {
  const { taughtTags, switches } = subject;
  const tagsNamed = tagsByName(taughtTags);
  const ownLine = wordingPlace(subject, 'completeExampleInstructionLine');
  const builtInLine = switches.completeExampleInstructionLine.enabled && !ownLine;
  const places = [
    ...taughtTags.map((tag) => tagPlace(tag, 'llmInstructionsMd')),
    ...(builtInLine ? taughtTags.map((tag) => tagPlace(tag, 'shortTagEx')) : []),
    ...(ownLine ? [ownLine] : []),
  ];
  for (const place of places) {
    for (const { content, offset, element } of jsonExamples(place.text)) {
      const fault = contentFault(content, tagsNamed(element ?? '') ?? []);
      if (!fault) continue;
      const message = `An example in ${describePlace(place)} ${fault.reason}. Models copy examples, so correct it.`;
      yield { code: 'invalid_json_example', severity: 'warning', message, ...at(place, offset) };
    }
  }
}
