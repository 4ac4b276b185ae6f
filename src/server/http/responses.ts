import { z } from 'zod';
import { ProblemBody, STATUS_BY_CODE, type ProblemCode } from '../../../schemas/problem.js';

export const PROBLEM_TYPE = 'application/problem+json';
export const JSON_TYPE = 'application/json; charset=utf-8';

const HEADERS = {
  ETag: { type: 'string', description: '`meta.version` in quotes. Send it as `If-Match` with a write.' },
  'Retry-After': { type: 'integer', description: 'Seconds to wait.' },
  'WWW-Authenticate': { type: 'string', description: 'Always `Bearer`.' },
  'X-Cache': { type: 'string', enum: ['memory', 'redis', 'miss'], description: "Where the app's blocks came from." },
  'X-Revision': { type: 'integer', description: 'The configuration used.' },
  'X-Rollout': { type: 'string', enum: ['candidate', 'stable'], description: 'The side, if a rollout was met.' },
  'X-Stale': { type: 'string', enum: ['true'], description: 'Present while Postgres is out of reach.' },
  'X-Tokens': { type: 'integer', description: 'The count for the answer, in `o200k_base`.' },
  'X-Warnings': { type: 'string', description: 'The codes of the warnings, joined by ", ". Absent if there are none.' },
};
type HeaderName = keyof typeof HEADERS;

const ERROR_HEADERS: Record<number, HeaderName[]> = { 401: ['WWW-Authenticate'], 503: ['Retry-After'] };

export interface Response {
  description: string;
  headers?: Record<string, object>;
  content: Record<string, { schema: z.ZodType }>;
}

function response(mediaType: string, description: string, schema: z.ZodType, names: HeaderName[]): Response {
  const headers = names.length > 0 ? Object.fromEntries(names.map((name) => [name, HEADERS[name]])) : undefined;
  return { description, headers, content: { [mediaType]: { schema } } };
}

export function json(description: string, schema: z.ZodType, ...headers: HeaderName[]): Response {
  return response('application/json', description, schema, headers);
}

export function plainText(description: string, ...headers: HeaderName[]): Response {
  return response('text/plain', description, z.string(), headers);
}

export function noContent(description: string): z.ZodType {
  return z.undefined().describe(description);
}

/** One response for each status, which lists its codes. */
export function errorResponses(codes: readonly ProblemCode[]): Record<number, Response> {
  const responses: Record<number, Response> = {};
  for (const status of new Set(codes.map((code) => STATUS_BY_CODE[code]))) {
    const names = [...new Set(codes)].filter((code) => STATUS_BY_CODE[code] === status).map((code) => `\`${code}\``);
    responses[status] = response(PROBLEM_TYPE, names.join(', '), ProblemBody, ERROR_HEADERS[status] ?? []);
  }
  return responses;
}

/** The errors of a route that needs a key: its own, and those that any can give. */
export function problems(...codes: ProblemCode[]): Record<number, Response> {
  return errorResponses(['invalid_request', 'unauthorized', 'forbidden', ...codes, 'unavailable']);
}

export const BODY_PROBLEMS = ['too_large', 'unsupported_media_type', 'limit_exceeded'] as const;
export const TEMPLATE_PROBLEMS = [
  'template_syntax',
  'foreign_syntax',
  'invalid_workflow',
  'limit_exceeded',
  'unknown_tag',
  'unknown_tool',
  'unsafe_integer',
] as const;
