import type { FastifyReply, FastifyRequest } from 'fastify';
import { z } from 'zod';
import type { WriteQuery } from '../../../schemas/common.js';
import type { Document } from '../../catalog/documents.js';
import { etagOf, type WriteContext } from '../../catalog/write/preconditions.js';

export const PreconditionHeaders = z.looseObject({
  'if-match': z.string().optional().describe('The `ETag` that you read, which is `meta.version` in quotes.'),
  'if-none-match': z.string().optional().describe('`*` refuses the write if the document or label exists.'),
});

export function writeContext({ caller, headers, query, visit }: FastifyRequest): WriteContext {
  const { note, force, ifRevision } = query as WriteQuery;
  return {
    by: caller.name,
    keyId: caller.keyId,
    role: caller.role,
    note: note || undefined,
    force,
    visit,
    ifRevision,
    ifMatch: headers['if-match'],
    ifNoneMatch: headers['if-none-match'],
  };
}

export function sendDocument(reply: FastifyReply, document: Document, status = 200): FastifyReply {
  return reply.code(status).header('etag', etagOf(document.meta.version)).send(document);
}
