import { Power } from 'lucide-react';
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

/** What every source has: a match, a switch, and its health. */
export function SourceSection({ name, about, health, choice, catchUp, actions, children }: SourceSectionProps) {
  const [start, stop] = [useCommand('sources/start'), useCommand('sources/stop')];
  const { label: title, chat } = SOURCES[name];
  const [typed, setTyped] = useState<string>();
  const address = chat && (typed ?? health.address ?? '').trim();
  const { chosen } = choice;
  const isOn = health.state !== 'off';
  const isRunning = health.matchId !== undefined && health.state !== 'finished';
  const isSameMatch = chosen?.id === health.matchId;
  const canStart = chosen && address !== '' && !(isRunning && isSameMatch && address === health.address);
  const turnOn = () => canStart && start.mutate({ source: name, matchId: chosen.id, catchUp, address });
  return (
    <PageSection title={title} about={about}>
      {chat && (
        <TextField
          label="Address of the stream"
          placeholder={chat.example}
          value={typed ?? health.address ?? ''}
          onChange={setTyped}
          onKeyDown={({ key }) => key === 'Enter' && turnOn()}
        />
      )}
      <div className="source-controls row">
        <MatchSelect {...choice} />
        {(canStart || !isRunning) && (
          <Button tone="primary" icon={Power} disabled={!canStart || start.isPending} onClick={turnOn}>
            {isRunning ? `Switch to this ${isSameMatch ? 'stream' : 'match'}` : 'Turn on'}
          </Button>
        )}
        {isOn && (
          <Button icon={Power} disabled={stop.isPending} onClick={() => stop.mutate({ source: name })}>
            Turn off
          </Button>
        )}
        {actions}
      </div>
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
