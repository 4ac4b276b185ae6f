import { isUtf8 } from 'node:buffer';
import { MIMEType } from 'node:util';
import type { FastifyRequest } from 'fastify';
import { isInteger, parse as parseKeepingDigits } from 'lossless-json';
import { isJsonObject, type JsonObject } from '../schemas/common.js';
import { checkJson } from '../src/check-json.js';
import { invalidField, messageOf, Problem, quote } from '../src/problem.js';
import type { Api } from './api.js';
import { afterReading } from './batch.js';
import { unsupportedMediaType } from './errors.js';
import { parseJson } from './parse-json.js';

const BYTE_ORDER_MARK = 0xefbbbf;

export function acceptJson(api: Api): void {
  accept(api, 'application/json', readJson);
}

export function acceptText(api: Api): void {
  accept(api, 'text/plain', readText);
  api.addHook('preValidation', (request, _reply, done) => {
    request.body ??= '';
    done();
  });
}

function accept(api: Api, mediaType: string, read: (bytes: Buffer, request: FastifyRequest) => unknown): void {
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
    request.bodyBytes = bytes.length;
    afterReading(() => {
      let body: unknown;
      try {
        body = read(bytes as Buffer, request);
      } catch (error) {
        return done(error as Error);
      }
      done(null, body);
    }, bytes.length);
  });
}

function readJson(bytes: Buffer, request: FastifyRequest): unknown {
  // Many clients name a content type on a DELETE too.
  if (bytes.length === 0) return undefined;
  if (!isUtf8(bytes)) throw invalidField([], 'not valid UTF-8; save or send it in that encoding');
  const json = bytes.length > 3 && bytes.readUIntBE(0, 3) === BYTE_ORDER_MARK ? bytes.subarray(3) : bytes;
  let body: unknown;
  try {
    body = parseJson(json);
  } catch (error) {
    throw invalidField([], `not valid JSON (${messageOf(error)})`);
  }
  const { hasRoundedNumber } = checkJson(body, request.routeOptions.config.jsonDepth);
  // Messages pass through untouched, and a tool call may hold a 64-bit id.
  if (hasRoundedNumber && isJsonObject(body) && Array.isArray(body.messages))
    body.messages = exactMessages(json.toString());
  return body;
}

function exactMessages(text: string): unknown {
  const parseNumber = (digits: string): number | bigint =>
    isInteger(digits) && !Number.isSafeInteger(Number(digits)) ? BigInt(digits) : Number(digits);
  try {
    const body = parseKeepingDigits(text, null, { parseNumber, onDuplicateKey: ({ newValue }) => newValue });
    return (body as JsonObject).messages;
  } catch (error) {
    // The depth check cannot see a value that a repeated key has replaced.
    throw invalidField([], `not valid JSON (${messageOf(error)})`);
  }
}

function charsetOf(request: FastifyRequest): string {
  try {
    return new MIMEType(request.headers['content-type'] ?? '').params.get('charset') ?? 'utf-8';
  } catch {
    // Fastify, which chose this parser, reads the header less strictly.
    throw unsupportedMediaType(request);
  }
}

function readText(bytes: Buffer, request: FastifyRequest): string {
  const charset = charsetOf(request);
  let text: string;
  try {
    const decoder = new TextDecoder(charset, { fatal: true });
    // In one call, Node 20 reads windows-1252 as Latin-1 and loses its quotes and euro sign.
    text = decoder.decode(bytes, { stream: true }) + decoder.decode();
  } catch (error) {
    if (error instanceof RangeError)
      throw new Problem('unsupported_media_type', `The charset ${quote(charset)} is unknown. Send UTF-8.`);
    throw invalidField([], `not valid ${charset}; save it as UTF-8, or name its charset in Content-Type`);
  }
  if (text.includes('\0'))
    throw invalidField(
      [],
      'holds NUL, as UTF-16 read as UTF-8 does; save it as UTF-8, or name its charset in Content-Type',
    );
  return text;
}
