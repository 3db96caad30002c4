import type { SourcesOverview } from '../../shared/contract/sources.ts';
import { type SourceName, hasKey } from '../../shared/source-list.ts';
import { count } from '../text/format.ts';
import { CapMeter } from './cap-meter.tsx';
import { KeyField } from './key-field.tsx';
import { useMatchChoice } from './match-select.tsx';
import { SettingField } from './setting-field.tsx';
import { SourceSection } from './source-section.tsx';

export function ChatSection({ name, about, overview }: { name: SourceName; about: string; overview: SourcesOverview }) {
  const { quota, settings } = overview;
  const health = overview.health[name];
  return (
    <SourceSection name={name} about={about} health={health} choice={useMatchChoice(health.matchId)}>
      {name === 'youtube' && (
        <CapMeter
          used={quota.units}
          cap={quota.capUnits}
          level={quota.level}
          format={count}
          period="units today"
          note="Renewed at midnight, Pacific Time"
        >
          <SettingField name="youtubeCapUnits" label="Daily cap (units)" settings={settings} />
        </CapMeter>
      )}
      {hasKey(name) && <KeyField source={name} label="API key" overview={overview} />}
    </SourceSection>
  );
}
