import './data-settings.css';
import { DatabaseBackup } from 'lucide-react';
import { useEffect, useState } from 'react';
import type { Backup } from '../../shared/contract/upkeep.ts';
import { call } from '../core/connection.ts';
import { useCommand, useCore } from '../core/use-core.ts';
import { count, dayOf, timeOfDay } from '../text/format.ts';
import { Button } from '../ui/button.tsx';
import { CopyField } from '../ui/copy-field.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { PageSection } from '../ui/page.tsx';
import { KeepMatches } from './keep-matches.tsx';

const RETRY_MS = 1000;

const timeOf = ({ atMs }: Backup) => `${dayOf(atMs)}, ${timeOfDay(atMs)}`;

function occasionOf({ path }: Backup) {
  if (path.endsWith('-before-restore.sqlite')) return 'Before a restore';
  return path.endsWith('-on-demand.sqlite') ? 'On request' : 'Before an upgrade';
}

export function DataSettings() {
  const backups = useCore('backups', {}).data?.backups ?? [];
  const backUp = useCommand('backups/create');
  const [chosen, setChosen] = useState<Backup>();
  return (
    <PageSection title="Stored data" about="How long matches are kept, and the backups that you can go back to.">
      <KeepMatches />
      <div className="row">
        <Button icon={DatabaseBackup} disabled={backUp.isPending} onClick={() => backUp.mutate({})}>
          {backUp.isPending ? 'Backing up…' : 'Back up now'}
        </Button>
        {backups.length === 0 && <p className="note">There is no backup yet.</p>}
      </div>
      {backups[0] && (
        <>
          <ul className="backup-list" aria-label="Backups">
            {backups.map((backup) => (
              <li key={backup.path} className="row">
                <span className="figure">{timeOf(backup)}</span>
                <span className="note clip">
                  {occasionOf(backup)}, {count(Math.ceil(backup.bytes / 2 ** 20))} MB
                </span>
                <Button
                  small
                  className="push"
                  aria-label={`Restore ${timeOf(backup)}`}
                  onClick={() => setChosen(backup)}
                >
                  Restore
                </Button>
              </li>
            ))}
          </ul>
          <CopyField label="The latest backup’s file" value={backups[0].path} />
        </>
      )}
      {chosen && <Restore backup={chosen} onClose={() => setChosen(undefined)} />}
    </PageSection>
  );
}

function Restore({ backup, onClose }: { backup: Backup; onClose(): void }) {
  const restore = useCommand('backups/restore', { inline: true });
  useEffect(() => {
    if (!restore.isSuccess) return undefined;
    // All that the page holds is of the old database, so it loads afresh once the new core answers.
    const reloadIfBack = () => call('backups', {}).then(({ isRestoring }) => isRestoring || location.reload());
    const timer = setInterval(() => void reloadIfBack().catch(() => {}), RETRY_MS);
    return () => clearInterval(timer);
  }, [restore.isSuccess]);
  const isBusy = restore.isPending || restore.isSuccess;
  return (
    <Dialog
      title={`Go back to ${timeOf(backup)}?`}
      submit={{
        label: isBusy ? 'Restoring…' : 'Restore',
        tone: 'danger',
        disabled: isBusy,
        run: () => restore.mutate({ path: backup.path }),
      }}
      error={restore.error}
      onClose={onClose}
    >
      Touchline restarts with the matches, decisions and settings of that time. What it holds now becomes a backup in
      turn, so you can come back.
    </Dialog>
  );
}
