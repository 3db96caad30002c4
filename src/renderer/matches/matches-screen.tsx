import './matches.css';
import { CalendarDays, FileUp, Plus, Upload } from 'lucide-react';
import { useState } from 'react';
import { useOpenMatchId } from '../core/open-match.ts';
import { may } from '../core/role.ts';
import { useCore } from '../core/use-core.ts';
import { NewMatch } from '../fixtures/new-match.tsx';
import { runAction } from '../keys/actions.ts';
import { KeyHint } from '../keys/key-hint.tsx';
import { Button } from '../ui/button.tsx';
import { Page } from '../ui/page.tsx';
import { Empty } from '../ui/placeholder.tsx';
import { MatchRow } from './match-row.tsx';
import { SaturdayButtons } from './saturday-buttons.tsx';
import { UnplacedRow } from './unplaced-row.tsx';

export function MatchesScreen() {
  const matches = useCore('matches', {}).data?.matches ?? [];
  const openId = useOpenMatchId();
  const [creating, setCreating] = useState(false);
  const actions = may('import') && (
    <>
      <SaturdayButtons matches={matches} />
      <Button icon={Plus} onClick={() => setCreating(true)}>
        New match
      </Button>
      <Button tone="primary" icon={Upload} onClick={() => runAction('files.import')}>
        Import posts <KeyHint action="files.import" />
      </Button>
    </>
  );
  return (
    <Page
      title="Matches"
      lead={may('import') ? 'Open a match on the desk, or bring in a new one.' : 'Open a match on the desk.'}
      actions={actions}
    >
      <div className="match-list">
        {matches.length === 0 ? (
          <Empty icon={CalendarDays} title="No matches yet">
            Create one from two names, or import a file of posts.
          </Empty>
        ) : (
          <ul aria-label="Matches">
            {matches.map((stored) => (
              <MatchRow key={stored.id} stored={stored} isOpen={stored.id === openId} />
            ))}
          </ul>
        )}
      </div>
      {may('unplaced') && <UnplacedRow />}
      {may('import') && (
        <div className="drop-hint">
          <FileUp />
          <strong>Drop files anywhere in this window</strong>
          <p className="note">
            Posts, Reddit threads or chat logs as JSON, JSON Lines, CSV or XLSX, zipped or not. Drop a match file with
            them, and they go straight to that match.
          </p>
        </div>
      )}
      {creating && <NewMatch onClose={() => setCreating(false)} />}
    </Page>
  );
}
