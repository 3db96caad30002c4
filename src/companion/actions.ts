import type { CompanionActionDefinitions } from '@companion-module/base';
import { TEMPLATE_NAMES } from '../shared/air-layout.ts';
import type { DeskLink } from './desk-link.ts';
import { type Schema, choicesOf } from './schema.ts';

export type Command = (link: DeskLink) => Promise<unknown>;

/** None is a toggle, so a button cannot drift from the desk. */
export function actionsFor(run: (command: Command) => Promise<void>): CompanionActionDefinitions<Schema['actions']> {
  const plain = (name: string, command: Command) => ({ name, options: [], callback: () => run(command) });
  return {
    take: plain('Take the preview to air', (link) => link.callInTime('desk/take-preview')),
    next: plain('Preview the next post', ({ call }) => call('desk/next', {})),
    previous: plain('Preview the previous post', ({ call }) => call('desk/previous', {})),
    clear: plain('Clear the air', ({ call }) => call('desk/clear', {})),
    hold: plain('Hold all takes', ({ call }) => call('desk/hold', {})),
    resume: plain('Resume after a hold or a panic', (link) => link.callInTime('desk/resume')),
    panic: plain('Panic: empty every output at once', (link) => link.panic()),
    template: {
      name: 'Set the template of the preview',
      options: [
        { id: 'template', type: 'dropdown', label: 'Template', choices: choicesOf(TEMPLATE_NAMES), default: 'card' },
      ],
      callback: ({ options: { template } }) => run(({ call }) => call('desk/template', { template })),
    },
  };
}
