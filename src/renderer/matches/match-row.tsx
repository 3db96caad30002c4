import { Pencil, Trash2, Upload } from 'lucide-react';
import { useState } from 'react';
import type { StoredMatch } from '../../shared/contract/matches.ts';
import { openDesk } from '../core/navigation.ts';
import { useCommand } from '../core/use-core.ts';
import { ExportButton } from '../desk/queue/export-button.tsx';
import { importFiles } from '../import/import-flow.ts';
import { ReplayButton } from '../sources/replay-button.tsx';
import { count, dayOf, plural, timeOfDay } from '../text/format.ts';
import { matchTitle } from '../text/labels.ts';
import { Badge } from '../ui/badge.tsx';
import { Button, IconButton } from '../ui/button.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { FileButton } from '../ui/file-button.tsx';
import { EditMatch } from './edit-match.tsx';
import { KindBadge } from './kind-badge.tsx';

export function MatchRow({ stored, isOpen }: { stored: StoredMatch; isOpen: boolean }) {
  const { id, kind, match, posts, isKickoffGuessed } = stored;
  const [dialog, setDialog] = useState<'edit' | 'delete'>();
  const title = matchTitle(match);
  const close = () => setDialog(undefined);
  return (
    <li className="match-row" data-open={isOpen}>
      <div className="match-when figure">
        {match.kickoff ? dayOf(match.kickoff) : 'No kick-off yet'}
        <span className="note">
          {match.kickoff && timeOfDay(match.kickoff)}
          {isKickoffGuessed && ', guessed from the posts'}
        </span>
      </div>
      <div className="row">
        <h2 className="clip">
          {match.home.name} <span>v</span> {match.away.name}
        </h2>
        <KindBadge kind={kind} />
        {isOpen && <Badge tone="accent">On the desk</Badge>}
      </div>
      <p className="match-posts figure">
        <b>{count(posts)}</b> <span className="note">{posts === 1 ? 'post' : 'posts'}</span>
      </p>
      <div className="match-actions row">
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
        <ExportButton what={title} request={{ matchId: id }} />
        <IconButton icon={Pencil} label={`Edit ${title}`} onClick={() => setDialog('edit')} />
        <IconButton icon={Trash2} label={`Delete ${title}`} onClick={() => setDialog('delete')} />
        <ReplayButton stored={stored} />
        <Button aria-label={`Open ${title}`} onClick={() => openDesk(id)}>
          Open
        </Button>
      </div>
      {dialog === 'edit' && <EditMatch stored={stored} onClose={close} />}
      {dialog === 'delete' && <DeleteMatch stored={stored} onClose={close} />}
    </li>
  );
}

function DeleteMatch({ stored, onClose }: { stored: StoredMatch; onClose(): void }) {
  const remove = useCommand('matches/delete', { inline: true });
  const run = () => remove.mutate({ matchId: stored.id }, { onSuccess: onClose });
  return (
    <Dialog
      title="Delete this match?"
      submit={{ label: 'Delete', tone: 'danger', run, disabled: remove.isPending }}
      error={remove.error}
      onClose={onClose}
    >
      <p>
        <b>{matchTitle(stored.match)}</b> goes, with its moments and {plural(stored.posts, 'post')}. Posts that another
        match shares are kept, and the files you imported are not touched. This cannot be undone.
      </p>
    </Dialog>
  );
}
