import type { Finding } from '../../../schemas/checks.js';
import { ALL_BLOCKS, type PlaceholderName } from '../../compiler/template/names.js';
import { canMeet } from '../choices.js';
import { at } from '../finding.js';
import type { Leaf } from '../outline.js';
import type { Subject } from '../subject.js';

const MOST_COMPARED = 16;

/** A placeholder that another can leave with nothing, or one in a chat entry or turn text, which get no blocks. */
export function* unusedPlaceholder({ outline }: Subject): Generator<Finding> {
  const placeholders = (flows: Subject['outline']['bases']): [Leaf, PlaceholderName][] =>
    flows
      .flatMap(({ leaves }) => leaves)
      .flatMap((leaf): [Leaf, PlaceholderName][] => (leaf.node.type === 'placeholder' ? [[leaf, leaf.node.name]] : []));
  const finding = ({ place, node }: Leaf, message: string): Finding => ({
    code: 'unused_placeholder',
    severity: 'warning',
    message,
    ...at(place, node.offset),
  });

  const inPrompt = placeholders([...outline.bases, ...outline.appended]);
  const takingAll = inPrompt.filter(([, name]) => name === ALL_BLOCKS).slice(0, MOST_COMPARED);
  const seen = new Map<PlaceholderName, Leaf[]>();
  for (const [leaf, name] of inPrompt) {
    const before = seen.get(name) ?? [];
    if (name !== ALL_BLOCKS && takingAll.some(([other]) => canMeet(other.choice, leaf.choice))) {
      yield finding(leaf, `{{${name}}} gets nothing, because {{${ALL_BLOCKS}}} takes all blocks. Remove one of them.`);
    } else if (before.some((other) => canMeet(other.choice, leaf.choice))) {
      yield finding(leaf, `{{${name}}} can appear more than once, and only the first is filled. Remove the others.`);
    } else if (before.length < MOST_COMPARED) {
      seen.set(name, [...before, leaf]);
    }
  }
  for (const [leaf, name] of placeholders([...outline.chat, ...outline.turns])) {
    yield finding(leaf, `{{${name}}} is always empty in chat and turn text. Move it to the prompt.`);
  }
}
