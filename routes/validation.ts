import { z } from 'zod';
import { invalidField, Problem } from '../src/problem.js';
import { validate } from '../src/validate.js';
import type { Api } from './api.js';

export function validateWithZod(app: Api): void {
  app.setValidatorCompiler(({ schema, httpPart }) => {
    let fast: z.ZodType | undefined;
    return (input: unknown) => {
      try {
        if (httpPart === 'body' && input === null) throw invalidField([], 'required; send a JSON object');
        // Compiled at first use, to keep it out of the start.
        return {
          value: validate(
            httpPart === 'body' ? (fast ??= z.compile(schema as z.ZodType)) : (schema as z.ZodType),
            input,
          ),
        };
      } catch (error) {
        if (error instanceof Problem) return { error };
        throw error;
      }
    };
  });
  // Response schemas describe; tests hold the answers against them.
  app.setSerializerCompiler(() => (data) => JSON.stringify(data));

  // A write that ignored `?dryRun=true` would do harm.
  app.addHook('onRoute', (route) => {
    if (route.method === 'GET' || route.schema?.querystring) return;
    route.preHandler = (request, _reply, done) => {
      const [name] = request.url.includes('?') ? Object.keys(request.query as object) : [];
      done(name === undefined ? undefined : invalidField([name.slice(0, 200)], 'this route takes no query parameters'));
    };
  });
}
