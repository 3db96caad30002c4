import { useState } from 'react';
import type { Match } from '../../shared/match.ts';
import type { SourceName } from '../../shared/source-list.ts';
import { useCommand } from '../core/use-core.ts';
import { FixturesPicker } from '../fixtures/fixture-picker.tsx';
import { FollowChoices } from '../fixtures/follow-choices.tsx';
import { Button } from '../ui/button.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { TextField } from '../ui/field.tsx';

/** Makes matches from a day's fixtures, and follows them. */
export function FixtureDialog({ onFollow, onClose }: { onFollow(matchId: number): void; onClose(): void }) {
  const [date, setDate] = useState(() => new Date().toISOString().slice(0, 10));
  const [chosen, setChosen] = useState<Match[]>([]);
  const [follow, setFollow] = useState<SourceName[]>(['matchData']);
  const list = useCommand('sources/fixtures', { inline: true });
  const create = useCommand('grounds/create', { inline: true });
  const fixtures = list.data?.fixtures;
  const run = () =>
    create.mutate(
      { fixtures: fixtures?.filter(({ match }) => chosen.includes(match)), follow },
      { onSuccess: ({ matches }) => (onFollow(matches[0]!.id), onClose()) },
    );
  return (
    <Dialog
      title="Fixtures from football-data.org"
      submit={{
        label: follow.length > 0 ? 'Create and follow' : 'Create',
        run,
        disabled: chosen.length === 0 || create.isPending,
      }}
      error={create.error ?? list.error}
      onClose={onClose}
    >
      <div className="source-controls row">
        <TextField label="Day" type="date" value={date} onChange={setDate} />
        <Button disabled={!date || list.isPending} onClick={() => (setChosen([]), list.mutate({ date }))}>
          List fixtures
        </Button>
      </div>
      {fixtures && (
        <>
          <FixturesPicker fixtures={fixtures.map(({ match }) => match)} chosen={chosen} onChoose={setChosen} />
          <FollowChoices follow={follow} onChange={setFollow} />
        </>
      )}
    </Dialog>
  );
}
