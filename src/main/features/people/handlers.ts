import type { Call } from '../../../shared/contract/index.ts';
import type { Handlers } from '../../../shared/contract/operation.ts';
import type { Link, peopleContract } from '../../../shared/contract/people.ts';
import { InputError, NotFoundError, RefusedError } from '../../base/errors.ts';
import type { Services } from '../../live/services.ts';
import { presenterView } from './presenter.ts';

/** Each request's token is compared with every link's. */
const MOST_LINKS = 100;
/** The as-run log's names for the app's window and for the core. */
const RESERVED_NAMES = ['Console', 'Touchline'];

const isSameName = (a: string, b: string) => a.localeCompare(b, 'en', { sensitivity: 'accent' }) === 0;

export function peopleHandlers({ access, settings, events }: Services, call: Call): Handlers<typeof peopleContract> {
  const listed = (link: Link) => ({ ...link, urls: access.consoleUrls(settings.value, link.token) });

  return {
    me: (_input, { name, role, linkId }) => ({
      name,
      role,
      hasLink: linkId !== undefined,
      hasReviewer: access.links.some((link) => link.role === 'reviewer'),
    }),

    presenter: async () => presenterView(await call('desk', {})),

    links: () => ({ links: access.links.map(listed) }),

    'links/create'(wanted) {
      const names = [...RESERVED_NAMES, ...access.links.map(({ name }) => name)];
      const taken = names.find((name) => isSameName(name, wanted.name));
      if (taken) throw new InputError(`name: the as-run log already has a “${taken}”. Choose another name.`);
      if (access.links.length >= MOST_LINKS) throw new RefusedError(`There are ${MOST_LINKS} links. Revoke one first.`);
      const link = access.addLink(wanted);
      events.notify('settings');
      return listed(link);
    },

    'links/revoke'({ id }) {
      if (!access.links.some((link) => link.id === id)) throw new NotFoundError('id: there is no such link.');
      access.revokeLink(id);
      events.emit('settings');
      events.notify('settings');
      return {};
    },
  };
}
