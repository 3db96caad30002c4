import './header.css';
import { AirControls } from '../air/air-controls.tsx';
import { goTo } from '../core/navigation.ts';
import { SourceStrip } from '../sources/source-strip.tsx';
import { CoreStatus } from './core-status.tsx';
import { Scoreboard } from './scoreboard.tsx';

/** On every screen. Controls that must always be in reach go at its right-hand end. */
export function Header({ matchId }: { matchId?: number }) {
  return (
    <header className="header row">
      {matchId ? <Scoreboard matchId={matchId} /> : <span className="wordmark">Touchline</span>}
      <SourceStrip onOpen={() => goTo('sources')} />
      <CoreStatus />
      <AirControls />
    </header>
  );
}
