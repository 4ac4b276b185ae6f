import { fileURLToPath } from 'node:url';
import fastifyStatic from '@fastify/static';
import { builtFile } from '../src/package.js';
import type { Api } from '../src/server/http/api.js';

const POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "img-src 'self' data:",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
  // The browser itself then refuses to read any string as HTML.
  "require-trusted-types-for 'script'",
].join('; ');

/** The console's files are open: they hold no data, and it reads everything through the API. */
export async function consoleRoutes(app: Api): Promise<void> {
  await app.register(fastifyStatic, {
    root: fileURLToPath(builtFile('web')),
    // One route for each file, so that every other path is the API's own 404.
    wildcard: false,
    decorateReply: false,
    // `npm run build:server` alone makes a service without a console.
    suppressWarning: true,
    cacheControl: false,
    setHeaders: (reply, path) =>
      void reply.headers({
        'content-security-policy': POLICY,
        'x-content-type-options': 'nosniff',
        'referrer-policy': 'no-referrer',
        // The other files have a hash of their content in their names.
        'cache-control': path.endsWith('.html') ? 'no-cache' : 'public, max-age=31536000, immutable',
      }),
  });
}
