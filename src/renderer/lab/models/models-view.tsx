import './models.css';
import { useCore } from '../../core/use-core.ts';
import { capital } from '../../text/format.ts';
import { Panel } from '../../ui/panel.tsx';
import { Unanswered } from '../../ui/placeholder.tsx';
import { Key } from '../panel-parts.tsx';
import { EngagementModels } from './engagement-models.tsx';
import { CURVE_COLOURS, LossCurve } from './loss-curve.tsx';
import { Moderators } from './moderators.tsx';
import { Tuning } from './tuning.tsx';

export function ModelsView({ matchId }: { matchId?: number }) {
  const list = useCore('lab/models', {});
  if (!list.data) return <Unanswered query={list} what="the models" />;
  const curves = list.data.models
    .filter(({ active }) => active)
    .flatMap(({ task, curves }) =>
      Object.entries(curves).map(([part, curve]) => ({ name: `${capital(task)}: ${part}`, curve })),
    )
    .filter(({ curve }) => curve.length > 0);
  return (
    <div className="lab-page" data-scrolls>
      <EngagementModels matchId={matchId} />
      <Moderators matchId={matchId} recorded={list.data.recordedModerators} />
      <Tuning tunings={list.data.tunings} />
      <Panel
        title="How the active models trained"
        about="Each keeps the epoch with the lowest validation loss."
        actions={<Key colours={CURVE_COLOURS} />}
      >
        <div className="lab-curves">
          {curves.map(({ name, curve }) => (
            <LossCurve key={name} name={name} curve={curve} />
          ))}
        </div>
      </Panel>
    </div>
  );
}
