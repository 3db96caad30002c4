import { useCore } from '../../core/use-core.ts';
import { count } from '../../text/format.ts';
import { Panel } from '../../ui/panel.tsx';
import { decimal } from '../figures.ts';
import { Figures, Key } from '../panel-parts.tsx';
import { JobButton } from '../train/job-form.tsx';
import { JobOutcome } from '../train/job-status.tsx';
import { CURVE_COLOURS, LossCurve } from './loss-curve.tsx';

/** With the R² of Liu (2022), on about 100,000 posts that were never released. */
const MODELS: [name: string, design: string, published?: number][] = [
  ['ridge', 'Linear, on the tabular features', 0.529],
  ['text', 'Linear, on the post and the bio', 0.625],
  ['concat', 'An MLP on all three groups', 0.726],
  ['concat-mlp', 'The same, with the categorical group reduced first'],
  ['attention', 'An MLP on their attention-weighted sum', 0.739],
];

export function EngagementModels({ matchId }: { matchId?: number }) {
  const comparison = useCore('lab/engagement-models', {}).data?.comparison;
  const models = comparison?.models ?? [];
  const best = Math.max(...models.map(({ r2 }) => r2));
  // A first epoch can be far off the scale of the rest.
  const losses = models.flatMap(({ curve }) => curve.slice(1).flatMap(Object.values));
  return (
    <Panel
      title="The five engagement models"
      about={
        comparison
          ? `Each trained on the same ${count(comparison.trainingRows)} posts, with the published features, and tested on ${count(comparison.testRows)}. The thesis had other data, so compare only the order.`
          : 'Train all five on posts with like counts to see their figures and loss curves on your own data.'
      }
      actions={<JobButton kind="engagement-models" label="Compare the five" matchId={matchId} />}
    >
      <JobOutcome kinds={['engagement-models']} />
      <div className="lab-five">
        <Figures
          label="The five engagement models"
          headings={['Model', 'Design', 'R² here', 'MSE here', 'R² in the thesis']}
          rows={MODELS.map(([name, design, published]) => {
            const own = models.find((model) => model.name === name);
            const r2 = own?.r2 === best ? <b>{decimal(best)}</b> : decimal(own?.r2);
            return [name, design, r2, decimal(own?.mse), decimal(published)];
          })}
        />
      </div>
      {comparison && (
        <>
          <div className="lab-curves">
            {models.map(({ name, curve }) => (
              <LossCurve
                key={name}
                name={name}
                curve={curve}
                unit="MSE"
                domain={[Math.min(...losses), Math.max(...losses)]}
              />
            ))}
          </div>
          <Key colours={CURVE_COLOURS} />
        </>
      )}
    </Panel>
  );
}
