import type { Mode, Template } from '../shared/air.ts';
import type { Lamp } from '../shared/tally-lamp.ts';

export type State = Lamp | 'offline';
export type PlainAction = 'take' | 'next' | 'previous' | 'clear' | 'hold' | 'resume' | 'panic';

/** What the module offers. Users' buttons store these ids, so they never change. */
export type Schema = {
  config: { fingerprint?: string };
  secrets: { address?: string };
  actions: Record<PlainAction, { options: Record<string, never> }> & { template: { options: { template: Template } } };
  feedbacks: {
    state: { type: 'boolean'; options: { state: State } };
    mode: { type: 'boolean'; options: { mode: Mode } };
  };
  variables: {
    state: State;
    mode: Mode | '';
    on_air: string;
    preview: string;
    obstacle: string;
    waiting: number;
    refusal: string;
  };
};

/** A dropdown's choices, from each one's label by its id. */
export const choicesOf = (labels: Record<string, string>) =>
  Object.entries(labels).map(([id, label]) => ({ id, label }));
