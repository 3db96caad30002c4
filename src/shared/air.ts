import { z } from 'zod';
import { Crowd } from './crowd.ts';
import { Network } from './networks.ts';

/** Nothing that is approved or taken in rehearsal reaches a live output. */
export const Mode = z.enum(['rehearsal', 'live']);
export type Mode = z.infer<typeof Mode>;

export const Template = z.enum(['lower-third', 'card', 'ticker']);
export type Template = z.infer<typeof Template>;

const Words = z.object({ text: z.string(), name: z.string(), handle: z.string() });

/** The words that air, as they were when they were approved. What a post lacks is empty. */
export const AirPost = Words.extend({
  id: z.string(),
  network: Network.optional(),
  createdAt: z.string().optional(),
  /** Written out by the core, so that every output shows the same time. */
  time: z.string(),
  /** The match minute at which it was posted. */
  minute: z.string(),
  quoted: Words.optional(),
});
export type AirPost = z.infer<typeof AirPost>;

/** A post in a template. The ids name stored copies, under `/output/pictures/`. */
export const Graphic = z.object({
  template: Template,
  post: AirPost,
  avatarId: z.string().optional(),
  pictureId: z.string().optional(),
  /** Such as "Arsenal v Newcastle". A post has it only in a show of several matches. */
  match: z.string().optional(),
  /** With this it is a graphic of the crowd, and `post` is only its caption. */
  crowd: Crowd.optional(),
});
export type Graphic = z.infer<typeof Graphic>;

const Colour = z.string().regex(/^#[0-9a-f]{6}$/i, 'Give a colour like #1a2b3c.');

/** The station's identity. The logos are at `/output/logo` and `/output/sponsor-logo`, and each id changes with its logo. */
export const Look = z.object({
  strap: z.string().trim().max(24),
  accent: Colour,
  panel: Colour,
  logoId: z.string().optional(),
  /** The sponsor's credit, such as "With Acme". */
  sponsor: z.string().trim().max(28),
  sponsorLogoId: z.string().optional(),
});
export type Look = z.infer<typeof Look>;

/** All that an output should show now. Each frame stands alone, so a reconnect repairs the picture. */
export interface Frame {
  graphic?: Graphic;
  /** Tells one take from the next. */
  take?: number;
  /** What was showing goes at once, with no animation. */
  cut: boolean;
  look: Look;
  rehearsal: boolean;
}
