import { answerOf, api } from '../api/client';
import { readDocument } from '../api/documents';
import type { Schemas } from '../api/types';
import { useQuery, type Query } from '../state/use-query';
import type { Decision } from '../ui/decisions';
import { blockDecision, tagDecisions } from './decisions';
import type { SwitchName } from './switches';

/** What an app inherits, and what results from that and its own settings. */
export interface Layers {
  readonly site: Schemas['SiteFeatures'];
  readonly block: (name: SwitchName) => Decision;
  readonly tags: readonly Decision[];
}

/** The server decides. It gets the unsaved settings as a request's, which lie on the site just as an app's do. */
export function useLayers(features: Schemas['Features'] = {}): Query<Layers> {
  return useQuery(
    JSON.stringify(features),
    async (signal) => {
      const [site, { explain }] = await Promise.all([
        readDocument({ kind: 'site', id: 'site' }, signal),
        answerOf(api.POST('/v1/compile', { body: { prompt: '', features, explain: true }, signal })),
      ]);
      const asApp = (each: Decision): Decision => ({ ...each, reason: each.reason.replace('the request', 'this app') });
      return {
        site: site?.features ?? {},
        block: (name) => asApp(blockDecision(explain!, name)),
        tags: tagDecisions(explain!).map(asApp),
      };
    },
    { typed: true },
  );
}
