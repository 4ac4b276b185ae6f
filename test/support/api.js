import assert from 'node:assert/strict';
import { Ajv2020 } from 'ajv/dist/2020.js';
import { everyItem } from '../../harness/client.ts';
import { postgresFolder } from '../../harness/postgres.ts';
import { inProcess } from './in-process.js';
import { needs, postgres } from './servers.js';

const OWN_HEADERS = /^(?:etag|retry-after|www-authenticate|x-(?!request-id|content-type-options))/;

export const bearer = (key) => ({ authorization: `Bearer ${key}` });
export const withoutMeta = ({ meta: _meta, ...document }) => document;
export const enabling = (...ids) => ({
  agentInstructionAssistance: { enabled: true, includeInstructionsForTags: true },
  tags: { tagsEnabled: ids.map(tagRef) },
});

export function tagRef(id) {
  const [scope, tag] = id.split('/');
  return { scope, tag };
}

export function operationsOf(document) {
  return Object.entries(document.paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({ ...operation, path, method: method.toUpperCase() })),
  );
}

/** A service whose every answer is held against its OpenAPI document: status, error code, headers and body. */
export async function api(t, options) {
  const server = await inProcess(t, options);
  const document = await server.ok('GET', '/openapi.json');
  const ajv = new Ajv2020({ strict: false, validateFormats: false }).addSchema(document, 'api');
  const routes = operationsOf(document).map((operation) => ({
    ...operation,
    pattern: new RegExp(`^${operation.path.replace(/\{\w+\}/g, '[^/]*')}$`),
  }));

  async function call(method, path, ...rest) {
    const reply = await server.call(method, path, ...rest);
    const { pathname } = new URL(path, 'http://localhost');
    const route = routes.find((each) => each.method === method && each.pattern.test(pathname));
    const what = `${method} ${path.slice(0, 200)} answered ${reply.status} ${reply.body.detail ?? ''}`;
    assert.ok(reply.status < 500, what);
    if (!route) return reply;

    const response = route.responses[reply.status];
    assert.ok(response, `${what}: the status is not documented`);
    if (reply.status >= 400)
      assert.ok(response.description.includes(`\`${reply.body.code}\``), `${what}: nor the code`);
    assert.deepEqual(
      [...reply.headers.keys()].filter((name) => OWN_HEADERS.test(name)).filter((name) => !documents(response, name)),
      [],
      `${what}: these headers are not documented`,
    );
    if (reply.status === 204) return reply;
    const { schema } = response.content[reply.headers.get('content-type').split(';')[0]];
    const mustFit = (reference, value) =>
      assert.ok(ajv.validate(`api${reference}`, value), `${what}: ${ajv.errorsText()}`);
    if (schema.$ref) mustFit(schema.$ref, reply.body);
    if (route.operationId === 'compile' && reply.body.request)
      mustFit('#/components/schemas/ProviderRequest', reply.body.request);
    return reply;
  }

  async function ok(...request) {
    const { status, body } = await call(...request);
    assert.ok(status < 300, `${request[0]} ${request[1]} answered ${status} ${body.detail}`);
    return body;
  }

  /** An error in one line, such as `404 not_found: There is no …`. */
  async function refusal(...request) {
    const { status, body } = await call(...request);
    return `${status} ${body.code}: ${body.detail}`;
  }

  const compile = (request, headers) => ok('POST', '/v1/compile', request, headers);
  const revision = async () => (await compile({ prompt: '' })).revision;

  const all = (path, limit = 1000) => everyItem({ ok }, `${path}${path.includes('?') ? '&' : '?'}limit=${limit}`);

  return { ...server, document, call, ok, refusal, compile, revision, all };
}

function documents({ headers = {} }, name) {
  return Object.keys(headers).some((header) => header.toLowerCase() === name);
}

export const needsPostgres = needs('Postgres', postgresFolder);

export async function apiOnPostgres(t) {
  return api(t, { env: { DATABASE_URL: (await postgres(t)).url } });
}

export async function onBothStores(t, suite) {
  await t.test('embedded', async (t) => suite(t, await api(t)));
  await t.test('Postgres', needsPostgres, async (t) => suite(t, await apiOnPostgres(t)));
}
