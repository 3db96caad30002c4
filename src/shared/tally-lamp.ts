import type { Tally } from './contract/desk.ts';

/** The colours of a lamp on a control surface. Red means on air live, and is never used in rehearsal. */
export const LAMP_COLOURS = {
  'on-air': 'd01818',
  rehearsing: '1660c8',
  panic: '8a1fb8',
  held: 'c77700',
  ready: '12803c',
  idle: '101418',
};
export type Lamp = keyof typeof LAMP_COLOURS;

export const lampOf = ({ state, mode }: Tally): Lamp =>
  state === 'on-air' && mode === 'rehearsal' ? 'rehearsing' : state;
