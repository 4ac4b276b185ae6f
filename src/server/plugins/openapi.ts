import swagger from '@fastify/swagger';
import swaggerUi from '@fastify/swagger-ui';
import { jsonSchemaTransform, jsonSchemaTransformObject } from 'fastify-type-provider-zod';
import type { JsonObject } from '../../../schemas/json.js';
import { VERSION } from '../../package.js';
import type { Api } from '../http/api.js';
import type { Response } from '../http/responses.js';
import { plainSchema } from './plain-schemas.js';

const REFERENCE = /"#\/components\/schemas\/(\w+?)(?:Input)?"/g;

/** No route refers to it, but a caller can read an answer's `request` as one of its members. */
const ALWAYS_LISTED = ['ProviderRequest'];

const TAGS = {
  compile: 'Make and check prompts.',
  site: 'The layer that every app starts from.',
  tag: 'UI elements that the model may write.',
  app: 'Chat apps and their features.',
  prompt: 'Stored prompts and their labels.',
  config: 'The whole configuration, and its history.',
  keys: 'Who may call.',
  operations: 'Probes and metrics.',
};

/** Must come before the routes that it describes. */
export async function describeApi(app: Api): Promise<void> {
  await app.register(swagger, {
    openapi: {
      openapi: '3.1.0',
      info: {
        title: 'promptc',
        version: VERSION,
        description:
          "Compiles the prompt for a chat backend's next model call. Errors are `application/problem+json` with a stable `code`. " +
          'Every answer has an `X-Request-Id`, which is yours if you sent one.',
        license: { name: 'MIT', identifier: 'MIT' },
      },
      servers: [{ url: '/' }],
      tags: Object.entries(TAGS).map(([name, description]) => ({ name, description })),
      components: { securitySchemes: { key: { type: 'http', scheme: 'bearer' } } },
    },
    transform: withResponseHeaders,
    transformObject: (document) => withOneNamePerSchema(jsonSchemaTransformObject(document)),
  });
  await app.register(swaggerUi, { routePrefix: '/docs', staticCSP: true, theme: { title: 'promptc API' } });
  app.get('/openapi.json', { schema: { hide: true } }, () => app.swagger());
}

/** The zod transform keeps only the description and content of a response. */
const withResponseHeaders: typeof jsonSchemaTransform = (route) => {
  const result = jsonSchemaTransform(route);
  const declared = route.schema?.response as Record<string, Response>;
  for (const [status, response] of Object.entries((result.schema?.response ?? {}) as Record<string, Response>)) {
    response.headers = declared[status]?.headers;
  }
  return result;
};

/**
 * Each schema comes twice, as `X` and `XInput`. No schema here changes what it parses, so one will do: the input
 * form, which leaves answers open to new fields. Those that no route uses are left out.
 */
function withOneNamePerSchema<Document extends object>(document: Document): Document {
  const { components, ...rest } = document as { components: { schemas: Record<string, unknown> } };
  const used = new Set(ALWAYS_LISTED);
  const renamed = (part: unknown): JsonObject =>
    JSON.parse(
      JSON.stringify(part).replace(REFERENCE, (_reference, name: string) => {
        used.add(name);
        return `"#/components/schemas/${name}"`;
      }),
    ) as JsonObject;

  const operations = renamed(rest);
  const schemas: [string, object][] = [];
  // A Set's loop also visits the names that are added on the way.
  for (const name of used) schemas.push([name, plainSchema(renamed(components.schemas[`${name}Input`]))]);
  schemas.sort(([a], [b]) => (a < b ? -1 : 1));
  return { ...operations, components: { ...components, schemas: Object.fromEntries(schemas) } } as Document;
}
