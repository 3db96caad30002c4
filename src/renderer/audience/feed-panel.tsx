import { useState } from 'react';
import { Target } from '../../shared/contract/audience.ts';
import { useCommand, useCore } from '../core/use-core.ts';
import { capital, count, plural } from '../text/format.ts';
import { Button } from '../ui/button.tsx';
import { CopyField } from '../ui/copy-field.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { Select } from '../ui/field.tsx';
import { Notice } from '../ui/notice.tsx';
import { Unanswered } from '../ui/placeholder.tsx';
import { NumberInput } from './number-input.tsx';
import { Panel } from './panel.tsx';

const TARGETS = Target.options.map((target) => [target, capital(target)] as const);

export function FeedPanel({ matchId }: { matchId: number }) {
  const settings = useCore('audience/settings', {});
  const { posts = 0, inMatch = 0, onLoggedTopics = 0 } = useCore('audience/feed', { matchId }).data ?? {};
  const hasModel = useCore('audience', { audience: matchId }).data?.report !== undefined;
  const update = useCommand('audience/settings/update');
  const rotate = useCommand('audience/rotate-token');
  const [isRotating, setRotating] = useState(false);
  if (!settings.data) return <Unanswered query={settings} what="the feed’s settings" />;
  const { feedPages, periodMinutes, target, leastActivity } = settings.data;
  const state =
    posts > 0
      ? `It has ${plural(posts, 'approved post')} to choose from${inMatch < posts ? `, ${count(inMatch)} from this match` : ''}.`
      : 'It is empty until the desk is live, with approved posts and no hold or panic.';

  return (
    <Panel title="Viewer feed" about={`A page to embed in your site or app, with a slate for each viewer. ${state}`}>
      {hasModel && inMatch > 0 && onLoggedTopics === 0 && (
        <Notice tone="warning">
          No approved post is on a topic of the log, so the model has nothing to choose between. Add each row’s{' '}
          <code>post_id</code> to the log, and import it again.
        </Notice>
      )}
      {feedPages.map((page) => (
        <CopyField key={page} label="Address of the feed page" value={page} />
      ))}
      <div className="audience-settings">
        <span>Length of a period, in minutes</span>
        <NumberInput
          label="Length of a period, in minutes"
          value={periodMinutes}
          onCommit={(minutes) => update.mutate({ periodMinutes: minutes })}
        />
        <span>Engagement to predict</span>
        <Select
          bare
          label="Engagement to predict"
          value={target}
          options={TARGETS}
          onChange={(kind) => update.mutate({ target: kind })}
        />
        <span>Fewest impressions for a viewer to be trained on</span>
        <NumberInput
          label="Fewest impressions for a viewer to be trained on"
          value={leastActivity}
          onCommit={(least) => update.mutate({ leastActivity: least })}
        />
      </div>
      <div className="row">
        <p className="note">A trained model keeps its settings until it is trained again.</p>
        <Button small className="push" onClick={() => setRotating(true)}>
          New token
        </Button>
      </div>
      {isRotating && (
        <Dialog
          title="Give the feed a new token?"
          submit={{
            label: 'New token',
            tone: 'danger',
            run: () => rotate.mutate({}, { onSuccess: () => setRotating(false) }),
          }}
          onClose={() => setRotating(false)}
        >
          Every page that has the present address goes empty until it is given the new one.
        </Dialog>
      )}
    </Panel>
  );
}
