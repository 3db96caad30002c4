import { FlaskConical, LayoutGrid } from 'lucide-react';
import { useState } from 'react';
import type { StoredMatch } from '../../shared/contract/matches.ts';
import type { Replay } from '../../shared/contract/sources.ts';
import { goTo } from '../core/navigation.ts';
import { chooseMatch } from '../core/open-match.ts';
import { may } from '../core/role.ts';
import { useCommand } from '../core/use-core.ts';
import { FixturesPicker } from '../fixtures/fixture-picker.tsx';
import { dayOf } from '../text/format.ts';
import { Button } from '../ui/button.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { Select } from '../ui/field.tsx';

function openGrounds({ matchId, matches }: Replay) {
  chooseMatch(matchId);
  goTo(matches.length > 1 ? 'grounds' : 'desk');
}

/** The ways to rehearse several matches at once. Each shows only where there is something for it to play. */
export function SaturdayButtons({ matches }: { matches: StoredMatch[] }) {
  const [isChoosing, setChoosing] = useState(false);
  const demo = useCommand('grounds/demo');
  if (!may('replay/start')) return null;
  const playable = matches.filter(({ kind, match, posts }) => kind === 'real' && match.kickoff && posts > 0);
  const days = new Map(
    [...Map.groupBy(playable, ({ match }) => dayOf(match.kickoff!))].filter(([, day]) => day.length > 1),
  );
  return (
    <>
      {matches.some(({ kind }) => kind === 'sample') && (
        <Button
          tone="quiet"
          icon={FlaskConical}
          title="Replay four invented matches together"
          disabled={demo.isPending}
          onClick={() => demo.mutate({}, { onSuccess: openGrounds })}
        >
          Demo: a short Saturday
        </Button>
      )}
      {days.size > 0 && (
        <Button icon={LayoutGrid} onClick={() => setChoosing(true)}>
          Replay a day…
        </Button>
      )}
      {isChoosing && <ReplayDay days={days} onClose={() => setChoosing(false)} />}
    </>
  );
}

function ReplayDay({ days, onClose }: { days: Map<string, StoredMatch[]>; onClose(): void }) {
  const [day, setDay] = useState(() => days.keys().next().value!);
  const [leftOut, setLeftOut] = useState<number[]>([]);
  const start = useCommand('replay/start', { inline: true });
  const stored = days.get(day) ?? [];
  const chosen = stored.filter(({ id }) => !leftOut.includes(id));
  const [matchId, ...alongside] = chosen.map(({ id }) => id);
  return (
    <Dialog
      title="Replay a day"
      submit={{
        label: 'Replay together',
        run: () => matchId && start.mutate({ matchId, alongside }, { onSuccess: openGrounds }),
        disabled: !matchId || start.isPending,
      }}
      error={start.error}
      onClose={onClose}
    >
      <Select label="Day" value={day} options={[...days.keys()].map((each) => [each, each])} onChange={setDay} />
      <FixturesPicker
        fixtures={stored.map(({ match }) => match)}
        chosen={chosen.map(({ match }) => match)}
        onChoose={(picked) => setLeftOut(stored.filter(({ match }) => !picked.includes(match)).map(({ id }) => id))}
      />
    </Dialog>
  );
}
