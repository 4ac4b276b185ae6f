import type { FastifyRequest, HookHandlerDoneFunction } from 'fastify';
import { ROLES, type Caller, type Role } from '../schemas/keys.js';
import type { Catalog } from '../src/catalog/catalog.js';
import type { View } from '../src/catalog/follower.js';
import { Problem } from '../src/problem.js';
import type { Api } from './api.js';

export function requireRole(caller: Caller, role: Role, what: string): void {
  if (ROLES.indexOf(caller.role) >= ROLES.indexOf(role)) return;
  throw new Problem(
    'forbidden',
    `${what} needs the ${role} role, and this key has the ${caller.role} role. Use another key.`,
  );
}

/** Every route that is added to `api` needs a key. There is no way to opt out. */
export function guard(api: Api, { follower, keys }: Catalog): void {
  api.addHook('onRoute', (route) => {
    const { role = route.method === 'GET' ? 'viewer' : 'admin', servesStale = false } = route.config ?? {};
    route.config = { ...route.config, role };
    route.schema = {
      ...route.schema,
      description: `${route.schema?.description ?? ''}\n\nNeeds the \`${role}\` role.`.trim(),
      security: [{ key: [] }],
    };

    const admit = (request: FastifyRequest, view: View): void => {
      const key = keyOf(request);
      const caller = keys.identify(key, view.snapshot);
      // A key that a stale replica does not know may be a new one.
      if (view.outage && (!caller || !servesStale)) throw view.outage;
      if (!caller) throw new Problem('unauthorized', 'This key is unknown or revoked. Send a current one.');
      requireRole(caller, role, 'This route');
      request.caller = caller;
      request.view = view;
    };
    const check = (request: FastifyRequest, _reply: unknown, done: HookHandlerDoneFunction): void => {
      const view = follower.view();
      if (view instanceof Promise) {
        view.then((fresh) => admit(request, fresh)).then(() => done(), done);
      } else {
        if (view !== request.view) admit(request, view);
        done();
      }
    };
    // Before the body, so that a stranger cannot make us read one; and after it, since it may have been slow to come.
    route.onRequest = check;
    route.preValidation = check;
  });
}

function keyOf({ headers: { authorization = '' } }: FastifyRequest): string {
  const key = /^bearer /i.test(authorization) ? authorization.slice('bearer '.length).trim() : '';
  if (key === '')
    throw new Problem('unauthorized', 'No bearer key was sent. Add the header "Authorization: Bearer <key>".');
  return key;
}
