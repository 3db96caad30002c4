import { Plus, Power } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { SourceHealth } from '../../shared/contract/sources.ts';
import { SOURCES, type SourceName } from '../../shared/source-list.ts';
import { useCommand } from '../core/use-core.ts';
import { age, count, timeOfDay } from '../text/format.ts';
import { Badge } from '../ui/badge.tsx';
import { Button } from '../ui/button.tsx';
import { TextField } from '../ui/field.tsx';
import { Notice } from '../ui/notice.tsx';
import { PageSection } from '../ui/page.tsx';
import { FollowedMatches } from './followed-matches.tsx';
import { STATE_LOOKS, perSecond } from './labels.ts';
import { MatchSelect, type useMatchChoice } from './match-select.tsx';

interface SourceSectionProps {
  name: SourceName;
  about: string;
  health: SourceHealth;
  choice: ReturnType<typeof useMatchChoice>;
  catchUp?: boolean;
  /** Further buttons, beside the switch. */
  actions?: ReactNode;
  children?: ReactNode;
}

/** What every source has: its matches, a switch, and its health. */
export function SourceSection({ name, about, health, choice, catchUp, actions, children }: SourceSectionProps) {
  const [start, stop] = [useCommand('sources/start'), useCommand('sources/stop')];
  const { label: title, chat } = SOURCES[name];
  const [typed, setTyped] = useState<string>();
  const { chosen } = choice;
  const followed = health.matches.find(({ matchId }) => matchId === chosen?.id);
  const shownAddress = typed ?? (followed ?? health).address ?? '';
  const address = chat && shownAddress.trim();
  const isOn = health.state !== 'off';
  const isRunning = health.matches.length > 0 && health.state !== 'finished';
  const isAsItStands = followed && followed.state !== 'finished' && address === followed.address;
  const canStart = chosen && address !== '' && !isAsItStands;
  const follow = (add: boolean) =>
    canStart &&
    start.mutate(
      { source: name, matchId: chosen.id, catchUp: catchUp && !isOn, address, add },
      { onSuccess: () => setTyped(undefined) },
    );
  const isNewMatch = canStart && isRunning && !followed;
  const verb = !isRunning || followed?.state === 'finished' ? 'Turn on' : 'Switch to this stream';
  return (
    <PageSection title={title} about={about}>
      {chat && (
        <TextField
          label="Address of the stream"
          placeholder={chat.example}
          value={shownAddress}
          onChange={setTyped}
          onKeyDown={({ key }) => key === 'Enter' && follow(isRunning)}
        />
      )}
      <div className="source-controls row">
        <MatchSelect {...choice} />
        {(canStart || !isRunning) && (
          <Button
            tone="primary"
            icon={isNewMatch ? Plus : Power}
            disabled={!canStart || start.isPending}
            onClick={() => follow(isRunning)}
          >
            {isNewMatch ? 'Add this match' : verb}
          </Button>
        )}
        {isNewMatch && (
          <Button disabled={start.isPending} onClick={() => follow(false)}>
            Switch to this match
          </Button>
        )}
        {isOn && (
          <Button icon={Power} disabled={stop.isPending} onClick={() => stop.mutate({ source: name })}>
            Turn off
          </Button>
        )}
        {actions}
      </div>
      <FollowedMatches name={name} health={health} />
      {health.state !== 'off' && <Figures health={health} hasPosts={name !== 'matchData'} />}
      {health.problems.map((problem) => (
        <Notice key={problem} tone={health.state === 'blocked' ? 'danger' : 'warning'}>
          {problem}
        </Notice>
      ))}
      {health.notices.length > 0 && (
        <ul className="source-notices note" aria-label={`What has happened to ${title}`}>
          {health.notices.slice(0, 5).map(({ atMs, text, times }) => (
            <li key={text}>
              <time className="figure">{timeOfDay(atMs)}</time> {text} {times > 1 && <b>×{count(times)}</b>}
            </li>
          ))}
        </ul>
      )}
      {children}
    </PageSection>
  );
}

function Figures({ health, hasPosts }: { health: SourceHealth; hasPosts: boolean }) {
  const { label, icon, tone } = STATE_LOOKS[health.state];
  const figures = {
    'Last contact': health.silentMs === undefined ? 'None yet' : `${age(health.silentMs)} ago`,
    ...(hasPosts && {
      Rate: perSecond(health.rate),
      Stored: count(health.added),
      Waiting: count(health.waiting),
      Repeats: count(health.duplicates),
      'Left out': count(health.skipped),
      Erased: count(health.erased),
    }),
  };
  return (
    <dl className="source-figures figure">
      <div>
        <dt>State</dt>
        <dd>
          <Badge tone={tone} icon={icon}>
            {label}
          </Badge>
        </dd>
      </div>
      {Object.entries(figures).map(([term, value]) => (
        <div key={term}>
          <dt>{term}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
