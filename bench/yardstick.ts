// The designs that promptc is measured against, as a server: node yardstick.js plain|ropes|counting|floor
import { hash } from 'node:crypto';
import Fastify from 'fastify';
import { serializerCompiler, validatorCompiler, type ZodTypeProvider } from 'fastify-type-provider-zod';
import { Redis } from 'ioredis';
import Mustache from 'mustache';
import { z } from 'zod';
import type { Prompt } from '../schemas/documents.js';

const design = process.argv[2];
const { REDIS_URL = '', KEY = '' } = process.env;
const app = Fastify().withTypeProvider<ZodTypeProvider>();
const Json = z.record(z.string(), z.unknown());

/**
 * mustache.js builds a template's text a character at a time, which V8 keeps as a chain with a link for each. Every answer
 * would then walk that chain again. Reading a character of the text makes it one flat string.
 */
function flattenTemplatesOnce(): void {
  const cache = new Map<string, unknown>();
  Mustache.templateCache = {
    get: (key) => cache.get(key) as string | undefined,
    set(key, tokens) {
      for (const [, text] of tokens as unknown as [string, string][]) Buffer.byteLength(text);
      cache.set(key, tokens);
    },
    clear: () => cache.clear(),
  };
}

/** The provider's body, with the history passed through: no count, no cut and no cache mark. */
function callOf({ model, format, tools = [] }: Prompt, system: string, messages: object[]): Record<string, unknown> {
  return format === 'anthropic'
    ? {
        model,
        system,
        messages,
        tools: tools.map(({ name, description, parameters }) => ({ name, description, input_schema: parameters })),
      }
    : {
        model,
        messages: [{ role: 'system', content: system }, ...messages],
        tools: tools.map((tool) => ({ type: 'function', function: tool })),
      };
}

if (design === 'floor') {
  const ready = Buffer.alloc(1 << 22, 'x');
  app.post<{ Querystring: { more: string } }>('/v1/compile', ({ headers, query }, reply) => {
    reply.type('application/json').send(ready.subarray(0, Number(headers['content-length']) + Number(query.more)));
  });
} else {
  const redis = new Redis(REDIS_URL);
  const prompts = JSON.parse((await redis.get('yardstick-prompts')) ?? '[]') as Prompt[];
  const stored = new Map(prompts.map((prompt) => [prompt.name, prompt]));
  const keyHash = hash('sha256', `Bearer ${KEY}`);
  const tokenizer = design === 'counting' ? await import('gpt-tokenizer/encoding/o200k_base') : undefined;
  const count = (text: string): number | undefined => tokenizer?.countTokens(text, { disallowedSpecial: new Set() });
  if (design !== 'ropes') flattenTemplatesOnce();
  app.setValidatorCompiler(validatorCompiler);
  app.setSerializerCompiler(serializerCompiler);
  app.addHook('onRequest', ({ headers }, _reply, done) =>
    done(hash('sha256', headers.authorization ?? '') === keyHash ? undefined : new Error('unknown key')),
  );
  app.post('/v1/compile', {
    schema: {
      body: z.object({
        chatAppId: z.string(),
        prompt: z.string().optional(),
        promptRef: z.object({ name: z.string() }).optional(),
        state: Json.optional(),
        messages: z.array(Json).optional(),
      }),
      response: {
        200: z.object({
          prompt: z.string(),
          tokens: z.number().optional(),
          request: Json.optional(),
          inputTokens: z.number().optional(),
        }),
      },
    },
    async handler({ body }) {
      const blocks = await redis.get(`yardstick:${body.chatAppId}`);
      if (blocks === null) throw new Error('unknown app');
      const call = body.promptRef && stored.get(body.promptRef.name);
      const text = call?.prompt ?? body.prompt ?? '';
      const rendered = body.state ? Mustache.render(text, body.state, undefined, { escape: String }) : text;
      const prompt = rendered.includes('{{prompt-assistance}}')
        ? rendered.replace('{{prompt-assistance}}', () => blocks)
        : `${rendered}\n\n${blocks}`;
      const request = call && callOf(call, prompt, body.messages ?? []);
      const inputTokens = tokenizer && call && count(JSON.stringify([call.tools, body.messages]));
      return { prompt, tokens: count(prompt), request, inputTokens };
    },
  });
}

console.log(`${design} is listening on ${await app.listen({ host: '127.0.0.1', port: 0 })}`);
