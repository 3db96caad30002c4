import './source-strip.css';
import { TriangleAlert } from 'lucide-react';
import type { SourceHealth } from '../../shared/contract/sources.ts';
import { SOURCES, SourceName } from '../../shared/source-list.ts';
import { useCore } from '../core/use-core.ts';
import { age, compact } from '../text/format.ts';
import { STATE_LOOKS, dollars, perSecond } from './labels.ts';

/** For the header. A dead feed looks like a quiet one, so each source shows how long it has been silent. */
export function SourceStrip({ onOpen }: { onOpen(): void }) {
  const overview = useCore('sources', {}).data;
  const names = SourceName.options.filter((name) => overview && overview.health[name].state !== 'off');
  if (!overview || names.length === 0) return null;
  const { health, spend, quota } = overview;
  const isCostly = names.includes('x') && spend.level !== 'fine';
  const isShort = names.includes('youtube') && quota.level !== 'fine';
  const isTroubled = isCostly || isShort || names.some((name) => health[name].problems.length > 0);
  const tone = names.some((name) => health[name].state === 'blocked') ? 'danger' : isTroubled ? 'warning' : undefined;
  return (
    <button type="button" className="status source-strip figure" data-tone={tone} onClick={onOpen}>
      <span className="unseen">Sources:</span>
      {names.map((name) => (
        <SourceState key={name} name={name} health={health[name]} />
      ))}
      {isCostly && (
        <span title="What X has cost this month, and its cap">
          <b>{dollars(spend.usd)}</b> of {dollars(spend.capUsd)}
        </span>
      )}
      {isShort && (
        <span title="The units of YouTube’s quota used today, and its cap">
          <b>{compact(quota.units)}</b> of {compact(quota.capUnits)}
        </span>
      )}
    </button>
  );
}

function SourceState({ name, health }: { name: SourceName; health: SourceHealth }) {
  const { state, problems, rate, waiting, silentMs } = health;
  const { label, icon } = STATE_LOOKS[state];
  const Icon = state === 'live' && problems.length > 0 ? TriangleAlert : icon;
  const heard = silentMs === undefined ? 'No contact yet.' : `Last contact ${age(silentMs)} ago.`;
  const figures = [
    state !== 'live' ? label.toLowerCase() : name !== 'matchData' && perSecond(rate),
    waiting > rate * 2 + 5 && `${compact(waiting)} waiting`,
    silentMs !== undefined && state !== 'finished' && age(silentMs),
  ];
  return (
    <span data-state={state} title={[`${SOURCES[name].label}: ${label}.`, heard, ...problems].join(' ')}>
      <b>
        <Icon />
        {SOURCES[name].label}
      </b>{' '}
      {figures.filter(Boolean).join(' · ')}
    </span>
  );
}
