// What a compile made of the blocks and tags, for the playground and an app's form alike.
import { idOf } from '../api/documents';
import type { Schemas } from '../api/types';
import { hrefOf } from '../state/route';
import type { Decision } from '../ui/decisions';
import { SWITCHES, type SwitchName } from './switches';

/** By the text that came out, since a block that is on can be empty. */
export function blockDecision({ features, segments }: Schemas['Explanation'], name: SwitchName): Decision {
  const [{ label, block }, { enabled, from }] = [SWITCHES[name], features[name] as Schemas['SwitchState']];
  const applied = segments.some(({ source }) =>
    block ? source.kind === 'block' && source.name === block : source.kind === 'tag',
  );
  const reason = (): string => {
    if (from === 'default') return 'No layer turns it on.';
    if (from === 'outputSchema') return 'The output schema takes its place.';
    const empty = block ? ', but its wording is empty' : ', but no tag is left to teach';
    return enabled
      ? `It is on in the ${from}${applied ? '' : empty}.`
      : `Its switch, or "Add blocks", is off in the ${from}.`;
  };
  return { name: label, applied, reason: reason() };
}

export function tagDecisions({ tags }: Schemas['Explanation']): Decision[] {
  return tags.map(({ included, reason, ...ref }) => {
    const name = idOf('tag', ref);
    return { name, href: hrefOf('tag', name), applied: included, reason };
  });
}
