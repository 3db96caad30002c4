import { type ModelList, type ModeratorComparison, PUBLISHED_THRESHOLDS } from '../../../shared/lab-training.ts';
import { useSettings } from '../../core/settings.ts';
import { useCore } from '../../core/use-core.ts';
import { count, percent } from '../../text/format.ts';
import { Badge } from '../../ui/badge.tsx';
import { Panel } from '../../ui/panel.tsx';
import { decimal } from '../figures.ts';
import { Figures, Key, Lacking } from '../panel-parts.tsx';
import { JobButton } from '../train/job-form.tsx';
import { JobOutcome } from '../train/job-status.tsx';
import { CLASS_COLOURS, CalibrationChart, ScoreChart } from './moderator-charts.tsx';
import { ThresholdTable } from './thresholds.tsx';

export function Moderators({ matchId, recorded }: { matchId?: number; recorded: ModelList['recordedModerators'] }) {
  const threshold = useSettings().thresholds.toxicity;
  const comparison = useCore('lab/moderators', { threshold }, { keepPrevious: true }).data?.comparison;
  return (
    <Panel
      title="The moderators"
      about={
        comparison
          ? `On ${count(comparison.rows)} held-out rows, ${count(comparison.unairable)} of them unairable. The models alone, without the term list.`
          : 'Measure on your labels, or on a labelled file, to add the published recipe, accuracy, calibration and the posts that each gets wrong.'
      }
      actions={<JobButton kind="moderators" label="Measure the moderators" matchId={matchId} />}
    >
      <JobOutcome kinds={['moderators']} />
      {comparison ? (
        <div className="lab-grid">
          {comparison.moderators.map((moderator, index) => (
            <Moderator key={moderator.name} moderator={moderator} threshold={threshold} isActive={index === 0} />
          ))}
        </div>
      ) : (
        <AsTrained matchId={matchId} threshold={threshold} />
      )}
      {recorded.length > 0 && <Recorded figures={recorded} />}
    </Panel>
  );
}

interface ModeratorProps {
  moderator: ModeratorComparison['moderators'][number];
  threshold: number;
  isActive: boolean;
}

function Moderator({ moderator, threshold, isActive }: ModeratorProps) {
  const { name, measures, scores, calibration, calibrationError, wrong, wrongCount } = moderator;
  return (
    <section aria-label={name}>
      <h3 className="eyebrow">{name}</h3>
      <ThresholdTable label={`${name}, by threshold`} measures={measures} isActive={isActive} />
      <Key colours={CLASS_COLOURS} />
      <ScoreChart {...scores} threshold={threshold} />
      <h3>Calibration error {decimal(calibrationError)}</h3>
      <CalibrationChart calibration={calibration} />
      <details className="lab-mistakes">
        <summary>
          {count(wrongCount)} wrong at {threshold} <span className="note">the surest first, and some are abusive</span>
        </summary>
        <ul>
          {wrong.map(({ text, unairable, score }, index) => (
            <li key={index}>
              <Badge tone={unairable ? 'danger' : 'warning'}>
                {unairable ? 'Missed' : 'False alarm'} {percent(score)}
              </Badge>{' '}
              <bdi>{text}</bdi>
            </li>
          ))}
        </ul>
      </details>
    </section>
  );
}

/** What is known before any measuring: the figures from training, and the open match's scores. */
function AsTrained({ matchId, threshold }: { matchId?: number; threshold: number }) {
  const points = useCore('operating-points', {}).data?.toxicity ?? [];
  const bins = useCore('lab/overview', matchId ? { matchId } : undefined).data?.toxicity;
  const measures = points
    .filter((point) => PUBLISHED_THRESHOLDS.includes(point.threshold))
    .map((point) => ({ ...point, f1: (2 * point.precision * point.recall) / (point.precision + point.recall || 1) }))
    .toReversed();
  return (
    <div className="lab-grid">
      <div>
        <h3>The active moderator, on its own validation rows</h3>
        {measures.length > 0 ? (
          <ThresholdTable label="The active moderator, by threshold" measures={measures} isActive />
        ) : (
          <Lacking>It had too few unairable validation rows to measure.</Lacking>
        )}
      </div>
      <div>
        <h3>Its scores in this match</h3>
        {bins ? (
          <ScoreChart clean={bins} threshold={threshold} height={16.5} />
        ) : (
          <Lacking>{matchId ? 'Loading…' : 'No match is open.'}</Lacking>
        )}
      </div>
    </div>
  );
}

/** Each figure is named "moderator: measure". */
function Recorded({ figures }: { figures: ModelList['recordedModerators'] }) {
  const parts = figures.map(({ name, value }) => ({
    value,
    moderator: name.split(': ')[0]!,
    measure: name.split(': ')[1]!,
  }));
  const rows = [...Map.groupBy(parts, ({ measure }) => measure)];
  return (
    <details>
      <summary>The shipped moderator against TF-IDF and BERT, as measured when it was made</summary>
      <Figures
        label="Recorded figures of the moderators"
        headings={['At a threshold of 0.5', ...new Set(parts.map(({ moderator }) => moderator))]}
        rows={rows.map(([measure, cells]) => [
          measure,
          ...cells.map(({ value }) => (value > 1 ? count(value) : decimal(value))),
        ])}
      />
    </details>
  );
}
