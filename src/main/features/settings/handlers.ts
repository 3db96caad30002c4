import type { Handlers } from '../../../shared/contract/operation.ts';
import type { settingsContract } from '../../../shared/contract/settings.ts';
import type { Services } from '../../live/services.ts';
import { inEffect, refuseReleasedSlurs } from '../../stages/terms/term-changes.ts';

export function settingsHandlers(services: Services): Handlers<typeof settingsContract> {
  const { settings, events, background, engine, fastLane, fullLane, importer, access } = services;
  const shown = () => ({ ...settings.value, terms: inEffect(settings.value.terms) });
  return {
    status: () => ({
      encoder: engine.encoderStatus,
      backlog: fastLane.backlog,
      importing: importer.progress,
      outdatedModel: engine.scorer.models.outdated,
      fault: background.fault,
    }),

    settings: shown,

    'settings/update'(changes) {
      if (changes.terms) refuseReleasedSlurs(changes.terms, settings.value.terms);
      settings.update(changes);
      events.emit('settings');
      events.notify('settings');
      return shown();
    },

    'operating-points': () => engine.scorer.models.moderator.operatingPoints,

    'encoder/retry'() {
      engine.restartEncoder();
      void fullLane.wake();
      return {};
    },

    addresses: () => ({
      urls: access.consoleUrls(settings.value),
      token: access.token,
      postsToken: access.postsToken,
      fingerprint: access.secure?.fingerprint,
    }),
  };
}
