import type { MiddlewareHandler } from 'hono';
import { contract } from '../../../shared/contract/index.ts';
import type { Operation } from '../../../shared/contract/operation.ts';
import { type Env, callerOf } from '../../features/guards.ts';
import { requireRole } from '../../features/people/require-role.ts';
import { PLAIN_ROUTES } from './plain-routes.ts';

const ROLES_BY_PATH = new Map([
  ...Object.entries<Operation>(contract).map(([name, { roles }]) => [`/v1/${name}`, roles] as const),
  ...Object.entries({ ...PLAIN_ROUTES.token, ...PLAIN_ROUTES.outputToken }).map(
    ([path, { roles }]) => [path, roles] as const,
  ),
]);

/** It stands before every route that a link can reach, so a route that is not declared is the producer's alone. */
export const checkRole: MiddlewareHandler<Env> = (c, next) => {
  const { path } = c.req;
  const declared = ROLES_BY_PATH.has(path) ? path : path.replace(/[^/]+$/, '{id}');
  requireRole(callerOf(c), ROLES_BY_PATH.get(declared));
  return next();
};
