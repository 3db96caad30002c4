import { Plus } from 'lucide-react';
import { useState } from 'react';
import type { Moment } from '../../../shared/match.ts';
import { may } from '../../core/role.ts';
import { useCommand, useCore } from '../../core/use-core.ts';
import { useAction } from '../../keys/actions.ts';
import { KeyHint } from '../../keys/key-hint.tsx';
import { momentTitle } from '../../text/labels.ts';
import { Button, IconButton } from '../../ui/button.tsx';
import { Football } from '../../ui/football.tsx';
import { toast } from '../../ui/toast.tsx';
import { type Subject, useDesk } from '../desk-context.ts';
import { MarkMoment } from './moment-dialogs.tsx';
import { latestGoal } from './standing.ts';

/** Offers each new goal, marks moments, and steps between them. */
export function MomentBar({ subject, onOpen }: { subject?: Subject; onOpen(subject: Subject): void }) {
  const { matchId, match, moments, clockAt } = useDesk();
  const nowMs = useCore('match', { matchId }).data?.nowMs ?? 0;
  const [seenIds, setSeenIds] = useState(() => new Set(moments.map(({ id }) => id)));
  const [adding, setAdding] = useState(false);
  const mark = useCommand('moments/mark');
  const correct = useCommand('moments/correct');

  const offered = latestGoal(moments.filter(({ id }) => !seenIds.has(id)));
  const open = (moment?: Moment) => {
    if (!moment) return;
    if (moment.kind === 'goal')
      setSeenIds(new Set([moment.id, ...(moment.id === offered?.id ? moments.map(({ id }) => id) : seenIds)]));
    setAdding(false);
    onOpen({ momentId: moment.id });
  };
  const markGoal = () =>
    mark.mutate(
      { matchId },
      {
        onSuccess(moment) {
          open(moment);
          // A mark that merged with another report is no slip of the finger.
          if (moments.some(({ id }) => id === moment.id)) return;
          const run = () => correct.mutate({ matchId, momentId: moment.id, status: 'dismissed' });
          toast({ message: `Goal marked at ${clockAt(moment.at)}.`, action: { label: 'Dismiss it', run } });
        },
      },
    );
  const step = (by: -1 | 1) => {
    if (!subject) return open(moments.at(by === 1 ? 0 : -1));
    if ('momentId' in subject) return open(moments[moments.findIndex(({ id }) => id === subject.momentId) + by]);
    const isLater = ({ at }: Moment) => Date.parse(at) >= subject.fromMs;
    open(by === 1 ? moments.find(isLater) : moments.findLast((moment) => !isLater(moment)));
  };
  useAction('moment.goal', () => open(offered ?? latestGoal(moments)));
  useAction('moment.previous', () => step(-1));
  useAction('moment.next', () => step(1));
  useAction('moment.mark', markGoal);
  useAction('moment.add', () => setAdding(true));

  return (
    <>
      <output className="push">
        {offered && (
          <Button small tone="primary" icon={Football} onClick={() => open(offered)}>
            New: {momentTitle(offered, match)} {clockAt(offered.at)} <KeyHint action="moment.goal" />
          </Button>
        )}
      </output>
      <Button small tone="quiet" disabled={!may('moments/mark')} onClick={markGoal}>
        Mark a goal <KeyHint action="moment.mark" />
      </Button>
      <IconButton
        small
        icon={Plus}
        label="Mark any moment"
        disabled={!may('moments/mark')}
        onClick={() => setAdding(true)}
      />
      {adding && (
        <MarkMoment
          atMs={subject && 'fromMs' in subject ? subject.fromMs : nowMs}
          onMarked={open}
          onClose={() => setAdding(false)}
        />
      )}
    </>
  );
}
