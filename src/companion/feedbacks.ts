import type { CompanionFeedbackDefinitions } from '@companion-module/base';
import { LAMP_COLOURS } from '../shared/tally-lamp.ts';
import { type Schema, type State, choicesOf } from './schema.ts';

const STATE_NAMES: Record<State, string> = {
  'on-air': 'On air',
  rehearsing: 'On air in rehearsal',
  ready: 'Ready to take',
  held: 'Held',
  panic: 'Panicked',
  idle: 'Idle',
  offline: 'Out of touch',
};
const COLOURS: Record<State, string> = { ...LAMP_COLOURS, offline: '4a4f55' };

export const styleOf = (state: State) => ({ color: 0xffffff, bgcolor: parseInt(COLOURS[state], 16) });

export const feedbacksFor = (now: () => Schema['variables']): CompanionFeedbackDefinitions<Schema['feedbacks']> => ({
  state: {
    type: 'boolean',
    name: 'The desk is in a state',
    defaultStyle: styleOf('on-air'),
    options: [{ id: 'state', type: 'dropdown', label: 'State', choices: choicesOf(STATE_NAMES), default: 'on-air' }],
    callback: ({ options }) => now().state === options.state,
  },
  mode: {
    type: 'boolean',
    name: 'The desk is live, or in rehearsal',
    defaultStyle: styleOf('rehearsing'),
    options: [
      {
        id: 'mode',
        type: 'dropdown',
        label: 'Mode',
        choices: choicesOf({ live: 'Live', rehearsal: 'Rehearsal' }),
        default: 'rehearsal',
      },
    ],
    callback: ({ options }) => now().mode === options.mode,
  },
});
