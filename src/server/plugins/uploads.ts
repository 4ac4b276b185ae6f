import type { Api } from '../http/api.js';
import { SMALLEST_SHARE } from './visits.js';

/** A body takes its share of memory as it arrives, so a client that declares much and sends little holds little. */
export function limitUploads(api: Api): void {
  api.addHook('preParsing', ({ headers, visit }, _reply, body, done) => {
    const mayBeLarge =
      headers['transfer-encoding'] !== undefined || Number(headers['content-length']) >= SMALLEST_SHARE;
    let bytes = 0;
    const count = (chunk: Buffer): void => {
      try {
        visit.hold((bytes += chunk.length));
      } catch (error) {
        body.off('data', count);
        // Fastify, if it is still reading, lets go of what it has and answers. The rest of the body is discarded.
        if (body.listenerCount('error') > 0) body.emit('error', error);
      }
    };
    if (mayBeLarge) body.on('data', count);
    done(null, body);
  });
}
