import { Undo2 } from 'lucide-react';
import type { StoredMatch } from '../../shared/contract/matches.ts';
import { type PendingDeletion, UNDO_DELETE_MS } from '../../shared/contract/upkeep.ts';
import { SECOND_MS } from '../../shared/durations.ts';
import { matchTitle } from '../../shared/match.ts';
import { SOURCES, SourceName } from '../../shared/source-list.ts';
import { useCommand, useCore } from '../core/use-core.ts';
import { plural } from '../text/format.ts';
import { Button } from '../ui/button.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { Notice } from '../ui/notice.tsx';

const listed = new Intl.ListFormat('en-GB');
const UNDO_SECONDS = UNDO_DELETE_MS / SECOND_MS;

export function DeleteMatch({ stored, onClose }: { stored: StoredMatch; onClose(): void }) {
  const { id: matchId, match, posts } = stored;
  const decisions = useCore('matches/decisions', { matchId }).data;
  const health = useCore('sources', {}).data?.health;
  const logged = useCore('audience', { audience: matchId }).data?.topics.some(({ shown, engaged }) => shown + engaged);
  const remove = useCommand('matches/delete-soon', { inline: true });
  const run = () => remove.mutate({ matchId }, { onSuccess: onClose });
  const sources = SourceName.options.filter((name) => health?.[name].matchId === matchId);
  const losses = [
    plural(posts, 'post'),
    decisions?.approved && plural(decisions.approved, 'approval'),
    decisions?.rejected && plural(decisions.rejected, 'rejection'),
    decisions?.released && plural(decisions.released, 'release'),
    'its moments and terms',
    logged && 'its viewers’ log',
  ].filter((loss) => typeof loss === 'string');
  return (
    <Dialog
      title="Delete this match?"
      submit={{ label: 'Delete', tone: 'danger', run, disabled: remove.isPending || !decisions || !health }}
      error={remove.error}
      onClose={onClose}
    >
      <p>
        <b>{matchTitle(match)}</b> goes, with {listed.format(losses)}.
      </p>
      {sources.length > 0 && (
        <Notice tone="warning">
          This stops the sources that follow it: {listed.format(sources.map((name) => SOURCES[name].label))}.
        </Notice>
      )}
      <p className="note">
        You have {UNDO_SECONDS} seconds to undo it, unless you quit Touchline. Posts that another match shares are kept,
        and the files you imported are not touched.
      </p>
    </Dialog>
  );
}

/** Stands in for a match's row while its deletion can be undone, or says why it was refused. */
export function DeletingRow({ stored, deletion }: { stored: StoredMatch; deletion: PendingDeletion }) {
  const undo = useCommand('matches/undo-delete');
  const title = matchTitle(stored.match);
  const { matchId, refusal } = deletion;
  const action = (
    <Button small className="push" icon={refusal ? undefined : Undo2} onClick={() => undo.mutate({ matchId })}>
      {refusal ? 'Keep it' : 'Undo'}
    </Button>
  );
  return (
    <li className="match-deleting">
      <Notice tone={refusal ? 'danger' : 'warning'} action={action}>
        {refusal ? `${title} was not deleted. ${refusal}` : `${title} will be deleted within ${UNDO_SECONDS} seconds.`}
      </Notice>
    </li>
  );
}
