import { z } from 'zod';

export const Role = z.enum(['producer', 'editor', 'operator', 'reviewer', 'presenter']);
export type Role = z.infer<typeof Role>;

/** Who may do something besides a producer, who may do everything. */
export type Roles = readonly Exclude<Role, 'producer'>[];

/** Those who work the desk: all but a presenter. */
export const CREW: Roles = ['editor', 'operator', 'reviewer'];
export const EVERYONE: Roles = [...CREW, 'presenter'];

/** What declares no roles is the producer's alone. */
export const isAllowed = (role: Role, roles: Roles = []) => role === 'producer' || roles.includes(role);
