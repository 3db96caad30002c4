import { X } from 'lucide-react';
import type { SourceHealth } from '../../shared/contract/sources.ts';
import { matchTitle, shortTitle } from '../../shared/match.ts';
import { SOURCES, type SourceName } from '../../shared/source-list.ts';
import { useCommand, useCore } from '../core/use-core.ts';
import { timeOfDay } from '../text/format.ts';
import { IconButton } from '../ui/button.tsx';
import { STATE_LOOKS } from './labels.ts';

/** The matches of a source that follows several. Each can be dropped, and the rest stay connected. */
export function FollowedMatches({ name, health }: { name: SourceName; health: SourceHealth }) {
  const stored = useCore('matches', {}).data?.matches;
  const stop = useCommand('sources/stop');
  if (health.matches.length < 2) return null;
  return (
    <ul className="followed-matches" aria-label={`Matches that ${SOURCES[name].label} follows`}>
      {health.matches.map(({ matchId, address, state }) => {
        const match = stored?.find(({ id }) => id === matchId)?.match;
        const { label, icon: Icon, tone } = STATE_LOOKS[state];
        return (
          match && (
            <li key={matchId} className="row" data-tone={tone} title={address}>
              <Icon />
              <span className="clip">{shortTitle(match)}</span>
              <span className="note figure push">
                {state === 'live' ? match.kickoff && timeOfDay(match.kickoff) : label}
              </span>
              <IconButton
                small
                icon={X}
                label={`Drop ${matchTitle(match)}`}
                onClick={() => stop.mutate({ source: name, matchId })}
              />
            </li>
          )
        );
      })}
    </ul>
  );
}
