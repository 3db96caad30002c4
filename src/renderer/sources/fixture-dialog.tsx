import { useMutation } from '@tanstack/react-query';
import { useState } from 'react';
import type { Fixture } from '../../shared/contract/sources.ts';
import { call } from '../core/connection.ts';
import { useCommand } from '../core/use-core.ts';
import { FixturePicker } from '../fixtures/fixture-picker.tsx';
import { Button } from '../ui/button.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { TextField } from '../ui/field.tsx';

async function followFixture({ fixtureId, match }: Fixture) {
  const { id } = await call('matches/create', { match });
  await call('sources/start', { source: 'matchData', matchId: id, fixtureId });
  return id;
}

/** Makes a match from one of a day's fixtures, and follows it. */
export function FixtureDialog({ onFollow, onClose }: { onFollow(matchId: number): void; onClose(): void }) {
  const [date, setDate] = useState(() => new Date().toISOString().slice(0, 10));
  const [chosen, setChosen] = useState<Fixture>();
  const list = useCommand('sources/fixtures', { inline: true });
  const follow = useMutation({ mutationFn: followFixture, onSuccess: (matchId) => (onFollow(matchId), onClose()) });
  const fixtures = list.data?.fixtures;
  return (
    <Dialog
      title="Fixtures from football-data.org"
      submit={{
        label: 'Create and follow',
        run: () => chosen && follow.mutate(chosen),
        disabled: !chosen || follow.isPending,
      }}
      error={follow.error ?? list.error}
      onClose={onClose}
    >
      <div className="source-controls row">
        <TextField label="Day" type="date" value={date} onChange={setDate} />
        <Button disabled={!date || list.isPending} onClick={() => (setChosen(undefined), list.mutate({ date }))}>
          List fixtures
        </Button>
      </div>
      {fixtures && (
        <FixturePicker
          fixtures={fixtures.map(({ match }) => match)}
          chosen={chosen?.match}
          onChoose={(match) => setChosen(fixtures.find((fixture) => fixture.match === match))}
        />
      )}
    </Dialog>
  );
}
