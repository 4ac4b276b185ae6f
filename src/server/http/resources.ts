import type { z } from 'zod';
import * as schemas from '../../../schemas/documents.js';
import type { JsonObject } from '../../../schemas/json.js';
import type { ProblemCode } from '../../../schemas/problem.js';
import { TEMPLATE_PROBLEMS } from './responses.js';

/** What the routes of one kind of document are made from. */
export interface Resource {
  readonly kind: schemas.DocumentKind;
  /** As it stands in operation ids. */
  readonly name: string;
  readonly path: string;
  readonly ids: Record<string, z.ZodString>;
  readonly body: z.ZodType<JsonObject>;
  readonly stored: z.ZodType;
  readonly page: z.ZodType;
  readonly refusals: readonly ProblemCode[];
}

const { Tag, App, Prompt } = schemas;

export const RESOURCES: Resource[] = [
  {
    kind: 'site',
    name: 'Site',
    path: '/v1/site',
    ids: {},
    body: schemas.SiteBody,
    stored: schemas.StoredSite,
    page: schemas.SitePage,
    refusals: ['unknown_tag', 'test_failed'],
  },
  {
    kind: 'tag',
    name: 'Tag',
    path: '/v1/tags/:scope/:tag',
    ids: { scope: Tag.shape.scope, tag: Tag.shape.tag },
    body: schemas.TagBody,
    stored: schemas.StoredTag,
    page: schemas.TagPage,
    refusals: ['unsafe_integer', 'test_failed'],
  },
  {
    kind: 'app',
    name: 'App',
    path: '/v1/apps/:chatAppId',
    ids: { chatAppId: App.shape.chatAppId },
    body: schemas.AppBody,
    stored: schemas.StoredApp,
    page: schemas.AppPage,
    refusals: ['unknown_tag', 'test_failed'],
  },
  {
    kind: 'prompt',
    name: 'Prompt',
    path: '/v1/prompts/:name',
    ids: { name: Prompt.shape.name },
    body: schemas.PromptBody,
    stored: schemas.StoredPrompt,
    page: schemas.PromptPage,
    refusals: TEMPLATE_PROBLEMS,
  },
];
