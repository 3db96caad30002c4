import './header.css';
import { AirControls } from '../air/air-controls.tsx';
import { goTo } from '../core/navigation.ts';
import { may } from '../core/role.ts';
import { OwnBadge } from '../people/own-badge.tsx';
import { SourceStrip } from '../sources/source-strip.tsx';
import { CoreStatus } from './core-status.tsx';
import { Scoreboard } from './scoreboard.tsx';

/** On every screen. Controls that must always be in reach go at its right-hand end. */
export function Header({ matchId }: { matchId?: number }) {
  return (
    <header className="header row">
      {matchId ? <Scoreboard matchId={matchId} /> : <span className="wordmark">Touchline</span>}
      <SourceStrip onOpen={() => may('sources/start') && goTo('sources')} />
      <CoreStatus />
      <OwnBadge />
      <AirControls />
    </header>
  );
}
