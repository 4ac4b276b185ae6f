import { MIMEType } from 'node:util';
import type { FastifyRequest } from 'fastify';
import { Problem } from '../../problem.js';
import { quote } from '../../quote.js';
import { afterReading } from '../fast-path/batch.js';
import type { Api } from '../http/api.js';
import { unsupportedMediaType } from './errors.js';

export const NO_BYTES = Buffer.alloc(0);

/** Takes bodies of one media type, and leaves them in `request.bytes`: a large one is not read on this thread. */
export function accept(api: Api, mediaType: string): void {
  api.removeAllContentTypeParsers();
  // Some clients name a content type of their own when they send no body.
  api.addContentTypeParser('*', { parseAs: 'buffer' }, (request, bytes, done) =>
    done(bytes.length === 0 ? null : unsupportedMediaType(request)),
  );
  api.addContentTypeParser(mediaType, { parseAs: 'buffer' }, (request, bytes, done) => {
    const encoding = request.headers['content-encoding'] ?? 'identity';
    if (encoding !== 'identity') {
      return done(new Problem('unsupported_media_type', `Send the body without ${quote(encoding)} compression.`));
    }
    request.bytes = bytes as Buffer;
    afterReading(() => done(null), bytes.length);
  });
}

export function charsetOf(request: FastifyRequest): string {
  if (!request.bytes) return 'utf-8';
  try {
    return new MIMEType(request.headers['content-type'] ?? '').params.get('charset') ?? 'utf-8';
  } catch {
    // Fastify, which took the body, reads the header less strictly.
    throw unsupportedMediaType(request);
  }
}
