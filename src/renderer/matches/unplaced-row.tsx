import { Files, Trash2 } from 'lucide-react';
import { useState } from 'react';
import { useCommand, useCore } from '../core/use-core.ts';
import { closeSummaryIf } from '../import/import-flow.ts';
import { dayOf, plural } from '../text/format.ts';
import { IconButton } from '../ui/button.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { ImportsDialog } from './imports-dialog.tsx';

/** The stored posts that are in no match, if there are any. */
export function UnplacedRow() {
  const { posts = 0, firstMs, lastMs } = useCore('unplaced', {}).data ?? {};
  const [dialog, setDialog] = useState<'imports' | 'remove'>();
  const remove = useCommand('unplaced/remove', { inline: true });
  const close = () => setDialog(undefined);
  const onSuccess = () => {
    closeSummaryIf(({ unplaced }) => unplaced > 0);
    close();
  };
  const days = firstMs && lastMs ? [...new Set([dayOf(firstMs), dayOf(lastMs)])].join(' to ') : 'Undated';
  return (
    <>
      {posts > 0 && (
        <section className="match-list unplaced row" aria-label="Posts in no match">
          <div>
            <h2>{plural(posts, 'post')} in no match</h2>
            <p className="note">{days}. They join a match that is created for their hours.</p>
          </div>
          <IconButton
            className="push"
            icon={Files}
            label="Imports that named no match"
            onClick={() => setDialog('imports')}
          />
          <IconButton icon={Trash2} label="Remove the posts in no match" onClick={() => setDialog('remove')} />
        </section>
      )}
      {dialog === 'imports' && <ImportsDialog title="Imports that named no match" onClose={close} />}
      {dialog === 'remove' && (
        <Dialog
          title="Remove the posts in no match?"
          submit={{
            label: 'Remove',
            tone: 'danger',
            run: () => remove.mutate({}, { onSuccess }),
            disabled: remove.isPending,
          }}
          error={remove.error}
          onClose={close}
        >
          <p>
            Their likes will no longer count in their authors’ track records. The files you imported are not touched.
          </p>
        </Dialog>
      )}
    </>
  );
}
