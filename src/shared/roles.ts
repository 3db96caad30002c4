import { z } from 'zod';
import { anyOf } from './any-of.ts';

export const Role = z.enum(['producer', 'editor', 'operator', 'reviewer', 'presenter']);
export type Role = z.infer<typeof Role>;

/** Who may do something besides a producer, who may do everything. */
export type Roles = readonly Exclude<Role, 'producer'>[];

/** Those who work the desk: all but a presenter. */
export const CREW: Roles = ['editor', 'operator', 'reviewer'];
export const EVERYONE: Roles = [...CREW, 'presenter'];

/** Who may take a match's posts away as a file. */
export const EXPORTS: Roles = ['editor'];

/** Who may release a risk. Any other hold needs only the role of `desk/release`. */
export const RELEASES_RISKS: Roles = ['reviewer'];

/** A producer may do anything, and is the only one who may where no roles are declared. */
export const isAllowed = (role: Role, roles: Roles = []) => role === 'producer' || roles.includes(role);

export const whyForbidden = (role: Role, roles: Roles = [], act = 'do that') =>
  `Only a ${anyOf(['producer', ...roles])} can ${act}. Your role is ${role}.`;
