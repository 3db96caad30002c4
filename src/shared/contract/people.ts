import { z } from 'zod';
import { Graphic, Mode } from '../air.ts';
import { EVERYONE, Role } from '../roles.ts';
import { Nothing, command, query } from './operation.ts';

export const LONGEST_NAME = 60;

const Name = z
  .string()
  .overwrite((name) => name.normalize().replace(/\s+/g, ' ').trim())
  .min(1, 'Give the name of a person or a panel.')
  .max(LONGEST_NAME)
  .regex(/^[^\p{Cc}\p{Bidi_Control}]*$/u, 'A name has no control characters.');

/** One person's or panel's way in. Its token works wherever the desk's does, as far as its role allows. */
export const Link = z.object({
  id: z.string(),
  name: z.string(),
  role: Role,
  token: z.string().min(16),
  createdMs: z.number(),
});
export type Link = z.infer<typeof Link>;

/** `urls` open the console: this machine's first, and then those for other machines. */
export const ListedLink = Link.extend({ urls: z.array(z.string()) });
export type ListedLink = z.infer<typeof ListedLink>;

export const Me = z.object({
  name: z.string(),
  role: Role,
  /** False for the desk's token, and in the app's own window. */
  hasLink: z.boolean(),
  /** Whether anyone has a reviewer's link. */
  hasReviewer: z.boolean(),
});
export type Me = z.infer<typeof Me>;

/** `readAs` is the author's name without its ornaments, or else the handle. For the crowd, it is the title. */
export const Script = z.object({ graphic: Graphic, match: z.string().optional(), readAs: z.string() });
export type Script = z.infer<typeof Script>;

export const PresenterView = z.object({
  mode: Mode,
  /** In a hold or after a panic, nothing is next. */
  isStopped: z.boolean(),
  onAir: Script.optional(),
  /** Only what could be taken now, since a presenter may read it aloud before it is. */
  next: Script.optional(),
});
export type PresenterView = z.infer<typeof PresenterView>;

export const peopleContract = {
  me: query({
    summary: "The caller's role, and the name that the as-run log gives them.",
    input: Nothing,
    output: Me,
    topics: ['settings'],
    roles: EVERYONE,
  }),
  presenter: query({
    summary: 'What is on air and next, with the names to read out.',
    input: Nothing,
    output: PresenterView,
    topics: ['desk', 'settings'],
    roles: EVERYONE,
  }),
  links: query({
    summary: 'The links of the people and panels, with their tokens, oldest first.',
    input: Nothing,
    output: z.object({ links: z.array(ListedLink) }),
    topics: ['settings'],
  }),
  'links/create': command({
    summary: 'Make a link for a person or a panel. The as-run log gives its name.',
    input: z.object({ name: Name, role: Role }),
    output: ListedLink,
  }),
  'links/revoke': command({
    summary: 'Revoke one link. Whatever uses it is cut off at once.',
    input: Link.pick({ id: true }),
    output: Nothing,
  }),
};
