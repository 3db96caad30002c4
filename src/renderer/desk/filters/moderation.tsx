import { useRef } from 'react';
import type { Funnel } from '../../../shared/contract/queues.ts';
import { type OperatingPoint, PRESETS, SLUR_TIER, TIER_NAMES, type Thresholds } from '../../../shared/scores.ts';
import { changeSettings, useSettings } from '../../core/settings.ts';
import { useCore } from '../../core/use-core.ts';
import { useAction } from '../../keys/actions.ts';
import { percent } from '../../text/format.ts';
import { Tabs } from '../../ui/tabs.tsx';
import { HistogramSlider } from './histogram-slider.tsx';

const PRESET_TABS = [
  ['daytime', 'Daytime'],
  ['watershed', 'Watershed', 'For after the watershed'],
] as const;
const SCORES = [
  ['toxicity', 'Toxicity'],
  ['hate', 'Hate'],
] as const;

export function Moderation({ funnel }: { funnel: Funnel }) {
  const { thresholds } = useSettings();
  const points = useCore('operating-points', {}).data;
  const section = useRef<HTMLElement>(null);
  useAction('desk.filters', () => section.current?.querySelector('input')?.focus());
  const change = (part: Partial<Thresholds>) => changeSettings({ thresholds: { ...thresholds, ...part } });
  const preset = PRESET_TABS.find(([name]) =>
    (['toxicity', 'hate', 'tier'] as const).every((key) => PRESETS[name][key] === thresholds[key]),
  );
  const tierText = thresholds.tier === 0 ? 'none allowed' : `up to ${TIER_NAMES[thresholds.tier]}`;
  return (
    <section ref={section} className="block" aria-label="Moderation">
      <h2 className="eyebrow">Moderation</h2>
      <Tabs label="Preset" value={preset?.[0]} options={PRESET_TABS} onChange={(name) => change(PRESETS[name])} />
      {SCORES.map(([score, label]) => (
        <HistogramSlider
          key={score}
          label={label}
          valueText={`from ${percent(thresholds[score])}`}
          value={thresholds[score]}
          max={1}
          step={0.01}
          bins={funnel[score]}
          firstHeldBin={Math.round(thresholds[score] * funnel[score].length)}
          held={funnel.heldBy[score]}
          note={points && describePoint(points[score], thresholds[score])}
          onChange={(value) => change({ [score]: value })}
        />
      ))}
      <HistogramSlider
        label="Swearing"
        valueText={tierText}
        value={thresholds.tier}
        max={SLUR_TIER - 1}
        step={1}
        bins={funnel.tiers}
        binEdges
        firstHeldBin={thresholds.tier + 1}
        held={funnel.heldBy.tier}
        note="Slurs and all-hours terms stay held"
        onChange={(tier) => change({ tier })}
      />
    </section>
  );
}

function describePoint(points: OperatingPoint[], threshold: number): string {
  const [nearest] = points.toSorted((a, b) => Math.abs(a.threshold - threshold) - Math.abs(b.threshold - threshold));
  if (!nearest) return 'Not measured for this model';
  const where = percent(nearest.threshold) === percent(threshold) ? '' : ` at ${percent(nearest.threshold)}`;
  return `Precision ${percent(nearest.precision)} · recall ${percent(nearest.recall)}${where}`;
}
