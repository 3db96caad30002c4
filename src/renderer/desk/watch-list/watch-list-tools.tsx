import { Eye, Pencil } from 'lucide-react';
import { useState } from 'react';
import { may } from '../../core/role.ts';
import { useCore } from '../../core/use-core.ts';
import { runAction, useAction } from '../../keys/actions.ts';
import { KeyHint } from '../../keys/key-hint.tsx';
import { Button, IconButton } from '../../ui/button.tsx';
import { Empty } from '../../ui/placeholder.tsx';
import { currentCard } from '../desk-context.ts';
import { WatchListDialog } from './watch-list-dialog.tsx';

interface WatchListToolsProps {
  /** Its pane shows the watch list. */
  isOpen: boolean;
  /** Its pane is the one that the keys act on. */
  active: boolean;
  onToggle(): void;
}

/** A queue's buttons for the watch list. */
export function WatchListTools({ isOpen, active, onToggle }: WatchListToolsProps) {
  /** The handle that the dialog starts with, while it is open. */
  const [offered, setOffered] = useState<string>();
  function edit() {
    const current = currentCard.get();
    const handle = current?.chosen && !isOpen && current.card.post.author?.handle;
    setOffered(handle ? `@${handle}` : '');
  }
  useAction('post.watch', edit, active);
  return (
    <>
      <IconButton small icon={Eye} label="Watch list" aria-pressed={isOpen} onClick={onToggle} />
      {isOpen && may('watch-list/add') && <IconButton small icon={Pencil} label="Edit the watch list" onClick={edit} />}
      {offered !== undefined && <WatchListDialog offered={offered} onClose={() => setOffered(undefined)} />}
    </>
  );
}

export function EmptyWatchList() {
  const hasAccounts = Boolean(useCore('watch-list', {}).data?.accounts.length);
  const action = may('watch-list/add') && (
    <Button onClick={() => runAction('post.watch')}>
      Add accounts <KeyHint action="post.watch" />
    </Button>
  );
  return (
    <Empty
      icon={Eye}
      title={hasAccounts ? 'No watched account has posted here' : 'Nobody is on the watch list'}
      action={action}
    >
      Posts by players, pundits and friends of the show gather here, latest first.
    </Empty>
  );
}
