import { FileText, Trash2 } from 'lucide-react';
import { useState } from 'react';
import type { Import } from '../../shared/contract/files.ts';
import { useCommand, useCore } from '../core/use-core.ts';
import { closeSummaryIf } from '../import/import-flow.ts';
import { dayOf, plural, timeOfDay } from '../text/format.ts';
import { IconButton } from '../ui/button.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { Empty, Unanswered } from '../ui/placeholder.tsx';

const detailsOf = ({ atMs, mapping, matchId, isWhole }: Import) =>
  [
    atMs && `${dayOf(atMs)}, ${timeOfDay(atMs)}`,
    mapping.timeZone && `times in ${mapping.timeZone}`,
    !matchId && 'placed by their hours',
    !isWhole && 'unfinished',
  ]
    .filter(Boolean)
    .join(' · ');

/** The imports that gave a match its posts or, with no `matchId`, those for which no match was named. */
export function ImportsDialog({ title, matchId, onClose }: { title: string; matchId?: number; onClose(): void }) {
  const query = useCore('imports', { matchId });
  const imports = query.data?.imports.filter((each) => matchId || !each.matchId);
  const [removing, setRemoving] = useState<Import>();
  if (removing) return <RemoveImport chosen={removing} onClose={() => setRemoving(undefined)} />;
  return (
    <Dialog title={title} onClose={onClose}>
      {!imports && <Unanswered query={query} what="the imports" />}
      {imports?.length === 0 && <Empty icon={FileText} title="No imports" />}
      <ul className="import-list" aria-label="Imports">
        {imports?.map((each) => (
          <li key={each.id}>
            <div>
              <p className="clip" title={each.name}>
                {each.name}
              </p>
              <p className="note">{detailsOf(each)}</p>
            </div>
            <span className="figure">{plural(each.posts, 'post')}</span>
            <IconButton icon={Trash2} label={`Remove ${each.name}`} onClick={() => setRemoving(each)} />
          </li>
        ))}
      </ul>
    </Dialog>
  );
}

function RemoveImport({ chosen, onClose }: { chosen: Import; onClose(): void }) {
  const remove = useCommand('imports/remove', { inline: true });
  const onSuccess = () => {
    closeSummaryIf(({ importIds }) => importIds.includes(chosen.id));
    onClose();
  };
  const run = () => remove.mutate({ importId: chosen.id }, { onSuccess });
  return (
    <Dialog
      title="Remove this import?"
      submit={{ label: remove.isPending ? 'Removing…' : 'Remove', tone: 'danger', run, disabled: remove.isPending }}
      error={remove.error}
      onClose={onClose}
    >
      <p>
        The posts of <b>{chosen.name}</b> leave {chosen.matchId ? 'this match' : 'every match that they joined'}, with
        their approvals and labels. Posts that another import or a live source also gave are kept. The file itself is
        not touched.
      </p>
    </Dialog>
  );
}
