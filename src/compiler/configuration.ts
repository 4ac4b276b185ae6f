import type { App, Prompt, Site, Tag } from '../../schemas/documents.js';

export interface PromptVersion {
  readonly body: Prompt;
  readonly version: number;
  readonly revision: number;
}

/** At most one of these; with none, the newest version. */
export interface PromptSelector {
  /** The request's own, which the configuration was made for. */
  readonly label?: string;
  readonly version?: number;
  /** The version that was the newest at this revision. */
  readonly asOf?: number;
}

/** All that a compile reads beside its request. Documents never change: work is remembered by their identity. */
export interface Configuration {
  readonly revision: number;
  readonly site: Site;
  /** By `scope/tag`. */
  readonly tags: ReadonlyMap<string, Tag>;
  app(chatAppId: string): App | undefined;
  prompt(name: string, selector: PromptSelector): PromptVersion | undefined;
}
