import type { filesContract } from '../../../shared/contract/files.ts';
import type { Handlers } from '../../../shared/contract/operation.ts';
import { parseMatch } from '../../football/matches/resolve-match.ts';
import { doubtsAbout } from '../../live/import-files.ts';
import type { Services } from '../../live/services.ts';
import { describeUnplaced, listImports } from './list-imports.ts';
import { removeUploads } from './uploaded-files.ts';

const withMatch = <Request extends { match?: unknown }>({ match, ...request }: Request) => ({
  ...request,
  match: match === undefined ? undefined : parseMatch(match),
});

export const fileHandlers = (services: Services): Handlers<typeof filesContract> => ({
  async import(request) {
    const summary = await services.importer.import(withMatch(request));
    if (!summary.cancelled) await removeUploads(services.home, request.paths);
    return summary;
  },

  async 'import/check'(request) {
    return { doubts: await doubtsAbout(services, withMatch(request), services.background.signal) };
  },

  'import/cancel'() {
    services.importer.cancel();
    return {};
  },

  async 'import/preview'({ path, mapping }) {
    const { previewTable } = await import('../../posts/preview-table.ts');
    return { preview: await previewTable(path, mapping) };
  },

  imports: async ({ matchId }) => ({ imports: await listImports(services, matchId) }),

  async 'imports/remove'({ importId }) {
    await services.importer.remove(importId);
    return {};
  },

  unplaced: () => describeUnplaced(services),

  async 'unplaced/remove'() {
    await services.importer.removeUnplaced();
    return {};
  },
});
