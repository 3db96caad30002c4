import { History } from 'lucide-react';
import { useState } from 'react';
import type { StoredMatch } from '../../shared/contract/matches.ts';
import type { SourcesOverview } from '../../shared/contract/sources.ts';
import { MINUTE_MS } from '../../shared/durations.ts';
import { matchTitle } from '../../shared/match.ts';
import { useCommand, useCore } from '../core/use-core.ts';
import { fromLocalInput, plural, toLocalInput } from '../text/format.ts';
import { Button } from '../ui/button.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { TextField } from '../ui/field.tsx';
import { Notice } from '../ui/notice.tsx';
import { CapMeter } from './cap-meter.tsx';
import { KeyField } from './key-field.tsx';
import { dollars } from './labels.ts';
import { useMatchChoice } from './match-select.tsx';
import { SettingField } from './setting-field.tsx';
import { SourceSection } from './source-section.tsx';

export function XSection({ overview }: { overview: SourcesOverview }) {
  const { health, settings, searches } = overview;
  const choice = useMatchChoice(health.x.matchId);
  const rules = useCore('sources/terms', choice.chosen && { matchId: choice.chosen.id }).data?.rules;
  const [isCollecting, setCollecting] = useState(false);
  const cancel = useCommand('sources/collect/cancel');
  const perThousand = dollars(1000 * (settings.xPostUsd + settings.xUserUsd));
  return (
    <SourceSection
      name="x"
      about={`Paid: about ${perThousand} for 1,000 posts with their authors. The stream ends by itself four hours after kick-off, or at the cap.`}
      health={health.x}
      choice={choice}
      actions={
        <Button icon={History} disabled={!choice.chosen} onClick={() => setCollecting(true)}>
          Collect past posts…
        </Button>
      }
    >
      {searches.map(({ purpose, added }, index) => (
        <Notice
          key={index}
          action={
            purpose === 'collect' && (
              <Button small onClick={() => cancel.mutate({})}>
                Cancel
              </Button>
            )
          }
        >
          {purpose === 'gap' ? 'Filling a gap in the stream' : 'Collecting'}: {plural(added, 'new post')} so far.
        </Notice>
      ))}
      <SpendMeter overview={overview} />
      <KeyField source="x" label="Bearer token" overview={overview} />
      {rules && (
        <details className="source-details">
          <summary>What X is asked for</summary>
          <pre>{rules.join('\n\n')}</pre>
        </details>
      )}
      {isCollecting && choice.chosen && (
        <CollectDialog stored={choice.chosen} overview={overview} onClose={() => setCollecting(false)} />
      )}
    </SourceSection>
  );
}

function SpendMeter({ overview: { spend, settings } }: { overview: SourcesOverview }) {
  return (
    <CapMeter
      used={spend.usd}
      cap={spend.capUsd}
      level={spend.level}
      format={dollars}
      period="this month"
      note={`${plural(spend.posts, 'post')}, ${plural(spend.users, 'author')}`}
    >
      <SettingField name="xCapUsd" label="Monthly cap ($)" settings={settings} />
    </CapMeter>
  );
}

function CollectDialog({
  stored,
  overview,
  onClose,
}: {
  stored: StoredMatch;
  overview: SourcesOverview;
  onClose(): void;
}) {
  const { kickoff } = stored.match;
  const around = (minutes: number) => (kickoff ? toLocalInput(Date.parse(kickoff) + minutes * MINUTE_MS) : '');
  const [from, setFrom] = useState(around(-30));
  const [to, setTo] = useState(around(150));
  const collect = useCommand('sources/collect', { inline: true });
  const run = () =>
    collect.mutate({ matchId: stored.id, from: fromLocalInput(from), to: fromLocalInput(to) }, { onSuccess: onClose });
  const { usd, capUsd } = overview.spend;
  return (
    <Dialog
      title={`Collect ${matchTitle(stored.match)}`}
      submit={{ label: 'Collect', run, disabled: collect.isPending || !from || !to }}
      error={collect.error}
      onClose={onClose}
    >
      <div className="columns">
        <TextField label="From" type="datetime-local" step="any" value={from} onChange={setFrom} />
        <TextField label="To" type="datetime-local" step="any" value={to} onChange={setTo} />
      </div>
      <Notice tone="warning">
        X bills each post that it finds, newest first. This can use up the {dollars(Math.max(0, capUsd - usd))} left
        under your cap, and stops there.
      </Notice>
    </Dialog>
  );
}
