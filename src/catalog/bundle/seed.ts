import { Bundle } from '../../../schemas/bundle.js';
import type { App } from '../../../schemas/documents.js';
import type { Author } from '../../store/change.js';
import { Snapshot } from '../read/snapshot.js';
import { stageAtOnce, type Staged } from '../write/stage.js';
import { BUILT_IN_TAGS } from './built-in-tags.js';
import { stageBundle } from './edits.js';

export const SEED_AUTHOR: Author = { by: 'promptc' };

const DEMO_APP: App = {
  chatAppId: 'demo',
  title: 'Demo',
  features: {
    agentInstructionAssistance: {
      enabled: true,
      includeOutputFormattingRequirements: true,
      includeInstructionsForTags: true,
      completeExampleInstructionLine: true,
      jsonOnlyImperativeInstructionLine: true,
    },
    tags: { tagsEnabled: ['chart', 'prompt'].map((tag) => ({ scope: 'builtin', tag })) },
  },
};

/** A new store's first revision. */
export function seed(demo: boolean): Staged {
  // The schema puts fields in the order of every later write, so writing the same document back changes nothing.
  const bundle = Bundle.parse({ site: {}, tags: BUILT_IN_TAGS, apps: demo ? [DEMO_APP] : [] });
  return stageAtOnce(stageBundle(Snapshot.EMPTY, bundle, SEED_AUTHOR));
}
