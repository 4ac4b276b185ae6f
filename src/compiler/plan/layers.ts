import type { CompileRequest } from '../../../schemas/compile-request.js';
import type { SiteFeatures } from '../../../schemas/features.js';
import { Problem } from '../../problem.js';
import type { Configuration } from '../configuration.js';

export type LayerRequest = Pick<CompileRequest, 'chatAppId' | 'features'>;

export interface Layer {
  readonly name: 'site' | 'app' | 'request';
  readonly features: SiteFeatures | undefined;
}

/** Lowest first. */
export type Layers = readonly [site: Layer, app: Layer, request: Layer];

export function layersOf({ chatAppId, features }: LayerRequest, config: Configuration): Layers {
  const app = chatAppId == null ? undefined : config.app(chatAppId);
  if (chatAppId != null && !app) {
    throw new Problem(
      'unknown_app',
      `There is no chat app "${chatAppId}". Check the id and its letter case, or add the app.`,
    );
  }
  return [
    { name: 'site', features: config.site.features },
    { name: 'app', features: app?.features },
    { name: 'request', features: features ?? undefined },
  ];
}
