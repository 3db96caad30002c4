import type { CompanionPresetAction, CompanionPresetDefinitions, CompanionPresetSection } from '@companion-module/base';
import { TEMPLATE_NAMES } from '../shared/air-layout.ts';
import type { Template } from '../shared/air.ts';
import { styleOf } from './feedbacks.ts';
import type { PlainAction, Schema, State } from './schema.ts';

type Presets = CompanionPresetDefinitions<Schema>;

interface Button {
  /** A variable to show under the name. */
  shows?: keyof Schema['variables'];
  litBy?: State[];
}

/** Every button goes grey when the desk is out of touch. Companion replaces `touchline` with the connection's label. */
function button(name: string, action: CompanionPresetAction<Schema['actions']>, { shows, litBy = [] }: Button = {}) {
  return {
    type: 'simple',
    name,
    style: { text: shows ? `${name}\\n$(touchline:${shows})` : name, size: '14', ...styleOf('idle') },
    steps: [{ down: [action], up: [] }],
    feedbacks: [...litBy, 'offline' as const].map((state) => ({
      feedbackId: 'state',
      options: { state },
      style: styleOf(state),
    })),
  } satisfies Presets[string];
}

const plain = (actionId: PlainAction) => ({ actionId, options: {} });

const DESK: Presets = {
  take: button('TAKE', plain('take'), { shows: 'preview', litBy: ['ready'] }),
  clear: button('CLEAR', plain('clear'), { shows: 'on_air', litBy: ['on-air', 'rehearsing'] }),
  previous: button('PREV', plain('previous')),
  next: button('NEXT', plain('next'), { shows: 'waiting' }),
  hold: button('HOLD', plain('hold'), { litBy: ['held'] }),
  resume: button('RESUME', plain('resume'), { litBy: ['held', 'panic'] }),
  panic: button('PANIC', plain('panic'), { litBy: ['panic'] }),
};

const TEMPLATES: Presets = Object.fromEntries(
  Object.entries(TEMPLATE_NAMES).map(([id, name]) => [
    id,
    button(name, { actionId: 'template', options: { template: id as Template } }),
  ]),
);

export const PRESETS: Presets = { ...DESK, ...TEMPLATES };

export const PRESET_SECTIONS: CompanionPresetSection<Schema>[] = [
  { id: 'desk', name: 'Desk', definitions: Object.keys(DESK) },
  { id: 'templates', name: 'Templates', definitions: Object.keys(TEMPLATES) },
];
