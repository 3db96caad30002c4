import './teach.css';
import { CheckCheck } from 'lucide-react';
import { useEffect, useEffectEvent, useState } from 'react';
import type { Label, PostRow } from '../../../shared/lab.ts';
import { FEWEST_ROWS } from '../../../shared/models.ts';
import { moodOf } from '../../../shared/scores.ts';
import { useCommand, useCore } from '../../core/use-core.ts';
import { capital, percent } from '../../text/format.ts';
import { Button } from '../../ui/button.tsx';
import { Panel } from '../../ui/panel.tsx';
import { Empty, Unanswered } from '../../ui/placeholder.tsx';
import { Tabs } from '../../ui/tabs.tsx';
import { moodScore } from '../figures.ts';
import { labView } from '../lab-state.ts';
import { QUESTIONS } from '../label-buttons.tsx';
import { useRow } from '../posts/post-table.tsx';
import { LabelCounts } from './label-counts.tsx';

type Field = keyof Label;

const FIELDS = [
  ['fitness', 'Fit to air'],
  ['mood', 'Mood'],
] as const;
const AHEAD = [1, 2, 3, 4, 5];

export function TeachView({ matchId }: { matchId: number }) {
  const [field, setField] = useState<Field>('fitness');
  const offer = useCore(
    'lab/uncertain',
    { matchId, task: field === 'mood' ? 'sentiment' : 'moderation' },
    { once: true },
  );
  return (
    <div className="lab-page lab-teach" data-scrolls>
      <Panel
        title="Label the uncertain posts"
        about="Those nearest the model’s line come first, since they teach it most. A label changes no queue."
        actions={<Tabs label="What to label" value={field} options={FIELDS} onChange={setField} />}
      >
        {offer.data ? (
          <Round
            key={`${field} ${offer.dataUpdatedAt}`}
            matchId={matchId}
            field={field}
            keys={offer.data.keys}
            onMore={offer.refetch}
          />
        ) : (
          <Unanswered query={offer} what="the uncertain posts" />
        )}
      </Panel>
      <Panel
        title="So far"
        about="The desk’s approvals, takes and rejections teach worth. A reject’s reason, a released toxicity hold and a corrected mood count too."
      >
        <LabelCounts />
        <p className="note">
          One label in ten is held out for validation and one for testing, and retraining needs {FEWEST_ROWS.heldOut} of
          each: about {14 * FEWEST_ROWS.heldOut} labels. A label goes when its post is deleted.
        </p>
        <Button onClick={() => labView.set('train')}>Go to Train</Button>
      </Panel>
    </div>
  );
}

interface RoundProps {
  matchId: number;
  field: Field;
  keys: number[];
  onMore(): void;
}

const verdictOf = (field: Field, { scores }: PostRow) =>
  field === 'mood'
    ? `${moodOf(scores.sentiment)}, ${moodScore(scores.sentiment)}`
    : `${percent(scores.toxicity)} toxic`;

function Round({ matchId, field, keys, onMore }: RoundProps) {
  const [place, setPlace] = useState(0);
  const row = useRow(matchId, { keys }, place);
  const { mutate, isPending } = useCommand('lab/label/set');
  const { answers } = QUESTIONS[field];
  const move = (by: number) => setPlace(Math.min(keys.length, Math.max(0, place + by)));
  function answer(value: string | undefined) {
    if (!row || !value || isPending) return;
    mutate({ postId: row.post.id, [field]: value }, { onSuccess: () => move(1) });
  }
  const onKey = useEffectEvent(({ key, altKey, ctrlKey, metaKey, repeat }: KeyboardEvent) => {
    if (altKey || ctrlKey || metaKey || repeat || document.querySelector('dialog[open]')) return;
    if (key === 'j' || key === 'k') move(key === 'j' ? 1 : -1);
    else answer(answers[Number(key) - 1]);
  });
  useEffect(() => {
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  }, []);

  if (place >= keys.length) {
    const action = keys.length > 0 && <Button onClick={onMore}>Offer more</Button>;
    return (
      <Empty
        icon={CheckCheck}
        title={keys.length > 0 ? 'That was the last of this round' : 'No post is left to label'}
        action={action}
      />
    );
  }
  return (
    <>
      <article className="lab-question" aria-live="polite" data-post-id={row?.post.id}>
        <p dir="auto">{row?.post.text}</p>
        <p className="note figure">
          {place + 1} of {keys.length}
          {row && ` · the model says ${verdictOf(field, row)}`}
        </p>
      </article>
      <div className="row">
        {answers.map((value, index) => (
          <Button key={value} aria-pressed={row?.label[field] === value} onClick={() => answer(value)}>
            <kbd>{index + 1}</kbd> {capital(value)}
          </Button>
        ))}
        <Button className="push" tone="quiet" disabled={place === 0} onClick={() => move(-1)}>
          <kbd>K</kbd> Back
        </Button>
        <Button tone="quiet" onClick={() => move(1)}>
          <kbd>J</kbd> Skip
        </Button>
      </div>
      <ol className="lab-ahead" aria-label="Next posts">
        {AHEAD.map((by) => (
          <Ahead key={by} matchId={matchId} field={field} keys={keys} index={place + by} />
        ))}
      </ol>
    </>
  );
}

function Ahead({ matchId, field, keys, index }: Omit<RoundProps, 'onMore'> & { index: number }) {
  const row = useRow(matchId, { keys }, index);
  if (!row) return null;
  return (
    <li className="row note">
      <span className="clip" dir="auto">
        {row.post.text}
      </span>
      <span className="figure push">{verdictOf(field, row)}</span>
    </li>
  );
}
