import type { Caller } from '../../../shared/contract/operation.ts';
import { type Roles, isAllowed } from '../../../shared/roles.ts';
import { ForbiddenError } from '../../base/errors.ts';

const EITHER = new Intl.ListFormat('en-GB', { type: 'disjunction' });

/** The one check of a role, for operations and for every other route. */
export function requireRole({ role }: Pick<Caller, 'role'>, roles: Roles = [], act = 'do that') {
  if (isAllowed(role, roles)) return;
  const allowed = EITHER.format(['producer', ...roles]);
  throw new ForbiddenError(`Only a ${allowed} can ${act}, and this is the ${role}’s link.`);
}
