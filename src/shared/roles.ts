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

/** Anyone who may release a post can lift its other holds. */
export const RELEASES_RISKS: Roles = ['reviewer'];

/** What declares no roles is the producer's alone. */
export const isAllowed = (role: Role, roles: Roles = []) => role === 'producer' || roles.includes(role);

export const whyForbidden = (role: Role, roles: Roles = [], act = 'do that') =>
  `Only a ${anyOf(['producer', ...roles])} can ${act}. Your role is ${role}.`;
