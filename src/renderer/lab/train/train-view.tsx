import './train.css';
import { Play } from 'lucide-react';
import { useState } from 'react';
import { useCore } from '../../core/use-core.ts';
import { Button } from '../../ui/button.tsx';
import { Choice } from '../../ui/field.tsx';
import { Notice } from '../../ui/notice.tsx';
import { Panel } from '../../ui/panel.tsx';
import { LabelCounts } from '../teach/label-counts.tsx';
import { JobData, useJobForm } from './job-form.tsx';
import { JobOutcome } from './job-status.tsx';
import { ModelList } from './model-list.tsx';

const WAYS = [
  ['continue', 'Continue from the active models', 'Seconds to minutes. Trains each model that the data can teach.'],
  ['scratch', 'Start from nothing', 'For a large archive of your own.'],
  [
    'tune',
    'Fine-tune the encoder too',
    'Minutes to hours. All three models are trained afresh. It scores more slowly than the shipped encoder, and risks are then found by wording alone.',
  ],
] as const;

export function TrainView({ matchId }: { matchId?: number }) {
  const [way, setWay] = useState<(typeof WAYS)[number][0]>('continue');
  const isOutdated = useCore('status', {}).data?.outdatedModel !== undefined;
  const form = useJobForm(way === 'tune' ? 'tune' : 'train', matchId);
  return (
    <div className="lab-page lab-train" data-scrolls>
      <Panel title="Train" about="It runs at low priority in a process of its own, so the desk keeps working.">
        <JobData form={form} />
        <fieldset className="lab-choices">
          <legend className="eyebrow">How</legend>
          {WAYS.map(([value, label, hint]) => (
            <Choice
              key={value}
              group="way"
              label={label}
              hint={hint}
              checked={way === value}
              onChange={() => setWay(value)}
            />
          ))}
        </fieldset>
        <LabelCounts />
        {form.starting.error && <Notice tone="danger">{form.starting.error.message}</Notice>}
        <Button
          tone="primary"
          icon={Play}
          disabled={!form.canStart}
          onClick={() => form.starting.mutate(way === 'scratch')}
        >
          Start training
        </Button>
      </Panel>
      <div className="stack">
        {isOutdated && (
          <Notice tone="warning">
            Your engagement model is from an earlier Touchline and cannot judge worth, so the shipped one is serving.
            Its files are kept. To replace it, choose the matches or files that it learnt from, start training, and
            activate the new model.
          </Notice>
        )}
        <JobOutcome kinds={['train', 'tune']} />
        <ModelList />
      </div>
    </div>
  );
}
