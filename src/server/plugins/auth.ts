import type { FastifyRequest, HookHandlerDoneFunction } from 'fastify';
import { Flag } from '../../../schemas/common.js';
import type { Catalog } from '../../catalog/catalog.js';
import type { Held } from '../../catalog/read/follower.js';
import { requireRole } from '../../catalog/write/authority.js';
import { Problem } from '../../problem.js';
import type { Api } from '../http/api.js';

/** Every route that is added to `api` needs a key. There is no way to opt out. */
export function requireKeys(api: Api, { follower, keys }: Catalog): void {
  api.addHook('onRoute', (route) => {
    const reads = route.method === 'GET' || route.method === 'HEAD';
    const { role = reads ? 'viewer' : 'admin', servesStale = false, hasDryRun = false } = route.config ?? {};
    const needs = `Needs the \`${role}\` role${hasDryRun ? ', or `viewer` for a dry run' : ''}.`;
    route.config = { ...route.config, role };
    route.schema = {
      ...route.schema,
      description: `${route.schema?.description ?? ''}\n\n${needs}`.trim(),
      security: [{ key: [] }],
    };

    const admit = (request: FastifyRequest, held: Held): void => {
      const key = keyOf(request);
      const caller = keys.identify(key, held.snapshot);
      // A key that a stale replica does not know may be a new one.
      if (held.outage && (!caller || !servesStale)) throw held.outage;
      if (!caller) throw unknownKey();
      if (hasDryRun && isDryRun(request)) requireRole(caller, 'viewer', 'A dry run');
      else requireRole(caller, role, 'This route');
      request.caller = caller;
      request.outage = held.outage;
    };
    const check = (request: FastifyRequest, _reply: unknown, done: HookHandlerDoneFunction): void => {
      const held = follower.fresh();
      if (held instanceof Promise) {
        held.then((fresh) => admit(request, fresh)).then(() => done(), done);
      } else {
        admit(request, held);
        done();
      }
    };
    // Before the body, so that a stranger cannot make us read one; and after it, since it may have been slow to come.
    route.onRequest = check;
    route.preValidation = check;
  });
}

export function unknownKey(): Problem {
  return new Problem('unauthorized', 'This key is unknown or revoked. Send a current one.');
}

/** Read with the route's own schema for the flag, so that the two cannot disagree. */
function isDryRun({ query }: FastifyRequest): boolean {
  return Flag.safeParse((query as { dryRun?: unknown }).dryRun).data === true;
}

function keyOf({ headers: { authorization = '' } }: FastifyRequest): string {
  const key = /^bearer /i.test(authorization) ? authorization.slice('bearer '.length).trim() : '';
  if (key === '')
    throw new Problem('unauthorized', 'No bearer key was sent. Add the header "Authorization: Bearer <key>".');
  return key;
}
