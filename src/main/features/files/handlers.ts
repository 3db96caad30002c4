import type { filesContract } from '../../../shared/contract/files.ts';
import type { Handlers } from '../../../shared/contract/operation.ts';
import { parseMatch } from '../../football/matches/resolve-match.ts';
import type { Services } from '../../live/services.ts';
import { removeUploads } from './uploaded-files.ts';

export const fileHandlers = ({ importer, home }: Services): Handlers<typeof filesContract> => ({
  async import({ match, ...request }) {
    const summary = await importer.import({ ...request, match: match === undefined ? undefined : parseMatch(match) });
    if (!summary.cancelled) await removeUploads(home, request.paths);
    return summary;
  },

  'import/cancel'() {
    importer.cancel();
    return {};
  },

  async 'import/preview'({ path, mapping }) {
    const { previewTable } = await import('../../posts/preview-table.ts');
    return { preview: await previewTable(path, mapping) };
  },
});
