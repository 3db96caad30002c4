import type { Caller } from '../../../shared/contract/operation.ts';
import { type Roles, isAllowed, whyForbidden } from '../../../shared/roles.ts';
import { ForbiddenError } from '../../base/errors.ts';

/** The one check of a role, for operations and for every other route. */
export function requireRole({ role }: Pick<Caller, 'role'>, roles: Roles | undefined, act?: string) {
  if (!isAllowed(role, roles)) throw new ForbiddenError(whyForbidden(role, roles, act));
}
