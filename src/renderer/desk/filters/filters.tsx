import './filters.css';
import { may } from '../../core/role.ts';
import { useCore } from '../../core/use-core.ts';
import { Unanswered } from '../../ui/placeholder.tsx';
import { type View, useDesk } from '../desk-context.ts';
import { FunnelSteps } from './funnel-steps.tsx';
import { LearntTerms } from './learnt-terms.tsx';
import { Moderation } from './moderation.tsx';
import { MoodToggles } from './mood-toggles.tsx';

export function Filters({ onShow }: { onShow(view: View): void }) {
  const funnel = useCore('funnel', { matchId: useDesk().matchId });
  return (
    <aside className="filters" aria-label="Filters">
      {funnel.data ? (
        <>
          <FunnelSteps funnel={funnel.data} onShow={onShow} />
          <fieldset className="contents" disabled={!may('settings/update')}>
            <Moderation funnel={funnel.data} />
            <MoodToggles counts={funnel.data.moods} />
            <LearntTerms />
          </fieldset>
        </>
      ) : (
        <Unanswered query={funnel} what="the filters" />
      )}
    </aside>
  );
}
