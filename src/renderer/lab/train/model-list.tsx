import { Undo2 } from 'lucide-react';
import { useState } from 'react';
import type { ModelEntry } from '../../../shared/lab-training.ts';
import { TaskName } from '../../../shared/models.ts';
import { useCommand, useCore } from '../../core/use-core.ts';
import { capital, dayOf, plural, timeOfDay } from '../../text/format.ts';
import { Badge } from '../../ui/badge.tsx';
import { Button } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { Notice } from '../../ui/notice.tsx';
import { Panel } from '../../ui/panel.tsx';
import { Unanswered } from '../../ui/placeholder.tsx';
import { toast } from '../../ui/toast.tsx';
import { decimal } from '../figures.ts';
import { Figures } from '../panel-parts.tsx';
import { useJob } from './job-status.tsx';

/** The three active models share an encoder, so a model on another comes with the newest of its fellows. */
function withFellows(model: ModelEntry, models: ModelEntry[]): ModelEntry[] {
  if (models.some(({ active, encoder }) => active && encoder === model.encoder)) return [model];
  const fellow = (task: TaskName) =>
    models.findLast(
      (other) =>
        other.task === task && other.encoder === model.encoder && other.shipped === model.shipped && !other.outdated,
    );
  return TaskName.options.flatMap((task) => (task === model.task ? model : (fellow(task) ?? [])));
}

const trainedWhen = ({ trainedAt }: ModelEntry) => `${dayOf(trainedAt)}, ${timeOfDay(trainedAt)}`;

export function ModelList() {
  const list = useCore('lab/models', {});
  const isLive = useCore('desk/tally', {}).data?.mode === 'live';
  const fresh = useJob()?.models ?? [];
  const [isRollingBack, setRollingBack] = useState(false);
  const [chosen, setChosen] = useState<ModelEntry[]>();
  if (!list.data) return <Unanswered query={list} what="the models" />;
  const { models, canRollBack, rollBackTo } = list.data;
  return (
    <Panel
      title="Your models"
      about="Activating one rescores every stored post. Rolling back undoes the last activation."
      actions={
        <Button icon={Undo2} disabled={!canRollBack || isLive} onClick={() => setRollingBack(true)}>
          Roll back…
        </Button>
      }
    >
      {isLive && (
        <Notice tone="warning">The desk is live, so the models cannot change. Go back to rehearsal first.</Notice>
      )}
      {TaskName.options.map((task) => (
        <section key={task} aria-label={`${capital(task)} models`}>
          <h3 className="eyebrow">{task}</h3>
          {models
            .filter((model) => model.task === task)
            .toReversed()
            .map((model) => (
              <article key={model.name} className="lab-model" aria-label={model.name}>
                <details open={fresh.includes(model.name)}>
                  <summary>
                    {model.shipped ? 'Shipped' : trainedWhen(model)}{' '}
                    <span className="note">{model.shipped ? `trained ${dayOf(model.trainedAt)}` : model.name}</span>{' '}
                    {fresh.includes(model.name) && <Badge>New</Badge>}{' '}
                    {model.outdated && <Badge tone="warning">Outdated</Badge>}{' '}
                    {model.warning && <Badge tone="danger">Stops fewer</Badge>}
                  </summary>
                  <Evidence model={model} />
                </details>
                {model.active ? (
                  <Badge tone="accent">{model.outdated ? 'Shipped stands in' : 'Active'}</Badge>
                ) : (
                  <Button small disabled={isLive} onClick={() => setChosen(withFellows(model, models))}>
                    Activate…
                  </Button>
                )}
              </article>
            ))}
        </section>
      ))}
      {chosen && <Activation models={chosen} onClose={() => setChosen(undefined)} />}
      {isRollingBack && (
        <RollingBack
          models={models.filter(({ name }) => rollBackTo.includes(name))}
          onClose={() => setRollingBack(false)}
        />
      )}
    </Panel>
  );
}

function Evidence({ model }: { model: ModelEntry }) {
  const { task, shipped, figures, stops, warning, testRows = 0, encoder } = model;
  const isCompared = figures.some(({ before }) => before !== undefined);
  return (
    <div className="lab-evidence">
      {model.outdated && (
        <Notice tone="warning">It cannot judge worth, so the shipped model serves in its place.</Notice>
      )}
      {warning && <Notice tone="danger">{warning}</Notice>}
      {task === 'moderation' && !shipped && stops.length === 0 && (
        <Notice tone="warning">The Lab has not checked how many unairable posts it stops.</Notice>
      )}
      {stops.length > 0 && (
        <Figures
          label="What the desk would hold"
          headings={['Held at the desk’s thresholds', 'Old', 'New']}
          rows={stops.flatMap(({ set, unairable, clean, stopped, falseAlarms }) => [
            [`${set}: stopped, of ${unairable} unairable`, stopped.before, stopped.after],
            [`${set}: false alarms, of ${clean} clean`, falseAlarms.before, falseAlarms.after],
          ])}
        />
      )}
      <Figures
        label="Figures on the test rows"
        headings={[`On ${plural(testRows, 'test row')}`, ...(isCompared ? ['Old', 'New'] : ['Value'])]}
        rows={figures.map(({ name, value, before }) => [
          capital(name),
          ...(isCompared ? [decimal(before)] : []),
          decimal(value),
        ])}
      />
      <p className="note">
        {isCompared && 'Old is the model that was active when this one was trained. '}
        {testRows < 100 && 'So few rows give only a rough guide. '}Encoder: {encoder}.
      </p>
    </div>
  );
}

function RollingBack({ models, onClose }: { models: ModelEntry[]; onClose(): void }) {
  const { mutate, error, isPending } = useCommand('lab/models/roll-back', { inline: true });
  const names = new Intl.ListFormat('en-GB').format(
    models.map((model) =>
      model.shipped ? `the shipped ${model.task} model` : `the ${model.task} model of ${trainedWhen(model)}`,
    ),
  );
  function onSuccess() {
    toast({ message: `Rolled back to ${names}.` });
    onClose();
  }
  return (
    <Dialog
      title="Roll back"
      error={error}
      submit={{ label: 'Roll back', disabled: isPending, run: () => mutate({}, { onSuccess }) }}
      onClose={onClose}
    >
      <p>This returns to {names}, and rescores every stored post.</p>
    </Dialog>
  );
}

function Activation({ models, onClose }: { models: ModelEntry[]; onClose(): void }) {
  const { mutate, error, isPending } = useCommand('lab/models/activate', { inline: true });
  const despiteWarning = models.some(({ warning }) => warning);
  const run = () => mutate({ names: models.map(({ name }) => name), despiteWarning }, { onSuccess: onClose });
  return (
    <Dialog
      title={models.length > 1 ? 'Activate the three models of this encoder' : `Activate this ${models[0]!.task} model`}
      error={error}
      submit={{
        label: despiteWarning ? 'Activate anyway' : 'Activate',
        tone: despiteWarning ? 'danger' : 'primary',
        disabled: isPending,
        run,
      }}
      onClose={onClose}
    >
      {models.map((model) => (
        <section key={model.name}>
          {models.length > 1 && <h3 className="eyebrow">{model.task}</h3>}
          <Evidence model={model} />
        </section>
      ))}
    </Dialog>
  );
}
