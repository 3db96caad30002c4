import './crowd.css';
import { ChartNoAxesCombined } from 'lucide-react';
import { AirPanel } from '../air/air-panel.tsx';
import { useRemembered } from '../core/desk-memory.ts';
import { goTo } from '../core/navigation.ts';
import { useOpenMatchId } from '../core/open-match.ts';
import { Button } from '../ui/button.tsx';
import { Empty } from '../ui/placeholder.tsx';
import { Tabs } from '../ui/tabs.tsx';
import { Counted, useCount } from './counted.tsx';
import { Players } from './players.tsx';
import { Polls } from './polls.tsx';

const KINDS = [
  ['mood', 'Mood'],
  ['players', 'Players'],
  ['polls', 'Polls'],
] as const;

export function CrowdScreen() {
  const matchId = useOpenMatchId();
  const [kind, setKind] = useRemembered<(typeof KINDS)[number][0]>('crowd graphic', 'mood');
  if (!matchId) {
    const choose = (
      <Button tone="primary" onClick={() => goTo('matches')}>
        Choose a match
      </Button>
    );
    return (
      <Empty icon={ChartNoAxesCombined} title="No match is open" action={choose}>
        A match’s crowd can go on air as a graphic: its mood, the players it talks about, or a poll.
      </Empty>
    );
  }
  const Part = { mood: Mood, players: Players, polls: Polls }[kind];
  return (
    <div className="crowd-screen">
      <div className="crowd-work">
        <div className="row">
          <h1>The crowd</h1>
          <Tabs label="Graphic" value={kind} options={KINDS} onChange={setKind} />
        </div>
        <Part key={matchId} matchId={matchId} />
      </div>
      <div className="crowd-air">
        <AirPanel hint="Preview a graphic to see it here." />
      </div>
    </div>
  );
}

function Mood({ matchId }: { matchId: number }) {
  return (
    <Counted subject={{ kind: 'mood', matchId }} count={useCount('crowd/mood', { matchId })}>
      Each minute is the mean mood of the fans who posted in the eight before it, one voice each. Held posts are not
      counted, so a side whose fans swear looks happier than it is.
    </Counted>
  );
}
