import { Files, Pencil, Trash2, Upload } from 'lucide-react';
import { useState } from 'react';
import type { StoredMatch } from '../../shared/contract/matches.ts';
import { matchTitle } from '../../shared/match.ts';
import { openDesk } from '../core/navigation.ts';
import { may } from '../core/role.ts';
import { useCore } from '../core/use-core.ts';
import { ExportButton } from '../desk/queue/export-button.tsx';
import { importFiles } from '../import/import-flow.ts';
import { ReplayButton } from '../sources/replay-button.tsx';
import { count, dayOf, timeOfDay } from '../text/format.ts';
import { Badge } from '../ui/badge.tsx';
import { Button, IconButton } from '../ui/button.tsx';
import { FileButton } from '../ui/file-button.tsx';
import { DeleteMatch, DeletingRow } from './delete-match.tsx';
import { EditMatch } from './edit-match.tsx';
import { ImportsDialog } from './imports-dialog.tsx';
import { KindBadge } from './kind-badge.tsx';

export function MatchRow({ stored, isOpen }: { stored: StoredMatch; isOpen: boolean }) {
  const { id, kind, match, posts, isKickoffGuessed } = stored;
  const [dialog, setDialog] = useState<'imports' | 'edit' | 'delete'>();
  const title = matchTitle(match);
  const close = () => setDialog(undefined);
  const deletion = useCore('matches/deleting', {}).data?.deletions.find(({ matchId }) => matchId === id);
  if (deletion) return <DeletingRow stored={stored} deletion={deletion} />;
  return (
    <li className="match-row" data-open={isOpen}>
      <div className="match-when figure">
        {match.kickoff ? dayOf(match.kickoff) : 'No kick-off yet'}
        <span
          className="note"
          title={isKickoffGuessed ? 'Guessed from the posts. Edit the match to set it.' : undefined}
        >
          {match.kickoff && timeOfDay(match.kickoff)}
          {isKickoffGuessed && ', a guess'}
        </span>
      </div>
      <div className="row">
        <h2 className="clip">
          {match.home.name} <span>v</span> {match.away.name}
        </h2>
        <KindBadge kind={kind} match={match} />
        {isOpen && <Badge tone="accent">On the desk</Badge>}
      </div>
      <p className="match-posts figure">
        <b>{count(posts)}</b> <span className="note">{posts === 1 ? 'post' : 'posts'}</span>
      </p>
      <div className="match-actions row">
        {may('import') && (
          <>
            <FileButton
              tone="quiet"
              data-square
              icon={Upload}
              multiple
              disabled={kind !== 'real'}
              aria-label={`Import posts into ${title}`}
              title="Import posts into this match"
              onFiles={(files) => void importFiles(files, id)}
            />
            <IconButton
              icon={Files}
              label={`Imports of ${title}`}
              disabled={kind !== 'real'}
              onClick={() => setDialog('imports')}
            />
          </>
        )}
        <ExportButton what={title} request={{ matchId: id }} />
        {may('matches/update') && (
          <>
            <IconButton icon={Pencil} label={`Edit ${title}`} onClick={() => setDialog('edit')} />
            <IconButton icon={Trash2} label={`Delete ${title}`} onClick={() => setDialog('delete')} />
            <ReplayButton stored={stored} />
          </>
        )}
        <Button aria-label={`Open ${title}`} onClick={() => openDesk(id)}>
          Open
        </Button>
      </div>
      {dialog === 'imports' && <ImportsDialog title={`Imports of ${title}`} matchId={id} onClose={close} />}
      {dialog === 'edit' && <EditMatch stored={stored} onClose={close} />}
      {dialog === 'delete' && <DeleteMatch stored={stored} onClose={close} />}
    </li>
  );
}
