// The designs that promptc is measured against, as a server: node yardstick.js plain|counting|floor
import { hash } from 'node:crypto';
import Fastify from 'fastify';
import { serializerCompiler, validatorCompiler, type ZodTypeProvider } from 'fastify-type-provider-zod';
import { Redis } from 'ioredis';
import Mustache from 'mustache';
import { z } from 'zod';

const design = process.argv[2];
const { REDIS_URL = '', KEY = '', BLOCKS_BYTES } = process.env;
const app = Fastify().withTypeProvider<ZodTypeProvider>();

if (design === 'floor') {
  const ready = Buffer.alloc(1 << 20, 'x');
  app.post('/v1/compile', (request, reply) => {
    reply
      .type('application/json')
      .send(ready.subarray(0, Number(request.headers['content-length']) + Number(BLOCKS_BYTES)));
  });
} else {
  const redis = new Redis(REDIS_URL);
  const keyHash = hash('sha256', `Bearer ${KEY}`);
  const tokenizer = design === 'counting' ? await import('gpt-tokenizer/encoding/o200k_base') : undefined;
  const noSpecialTokens = { disallowedSpecial: new Set<string>() };
  app.setValidatorCompiler(validatorCompiler);
  app.setSerializerCompiler(serializerCompiler);
  app.addHook('onRequest', ({ headers }, _reply, done) =>
    done(hash('sha256', headers.authorization ?? '') === keyHash ? undefined : new Error('unknown key')),
  );
  app.post('/v1/compile', {
    schema: {
      body: z.object({
        chatAppId: z.string(),
        prompt: z.string(),
        state: z.record(z.string(), z.unknown()).optional(),
      }),
      response: { 200: z.object({ prompt: z.string(), tokens: z.number().optional() }) },
    },
    async handler({ body }) {
      const blocks = await redis.get(`yardstick:${body.chatAppId}`);
      if (blocks === null) throw new Error('unknown app');
      const rendered = body.state
        ? Mustache.render(body.prompt, body.state, undefined, { escape: String })
        : body.prompt;
      const prompt = rendered.includes('{{prompt-assistance}}')
        ? rendered.replace('{{prompt-assistance}}', () => blocks)
        : `${rendered}\n\n${blocks}`;
      return { prompt, tokens: tokenizer?.countTokens(prompt, noSpecialTokens) };
    },
  });
}

console.log(`${design} is listening on ${await app.listen({ host: '127.0.0.1', port: 0 })}`);
