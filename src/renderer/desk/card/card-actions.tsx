import './card-actions.css';
import { Ban, Check, LockOpen, type LucideIcon, Scale, Tv, Undo2, X } from 'lucide-react';
import type { Card } from '../../../shared/contract/queues.ts';
import { RELEASES_RISKS, isAllowed } from '../../../shared/roles.ts';
import { type Verdict, decide, undo } from '../../air/decide.ts';
import { ownRole } from '../../core/role.ts';
import { useCore } from '../../core/use-core.ts';
import { runAction, useAction } from '../../keys/actions.ts';
import { KeyHint } from '../../keys/key-hint.tsx';
import { keymap } from '../../keys/keymap.ts';
import { mayRun } from '../../keys/needs.ts';
import { timeOfDay } from '../../text/format.ts';
import { Badge } from '../../ui/badge.tsx';
import { Button, IconButton } from '../../ui/button.tsx';
import { toast } from '../../ui/toast.tsx';
import { currentCard, useDesk } from '../desk-context.ts';
import { askToRefer } from '../../air/refer-dialog.tsx';
import { ReferralBadge, useHasReviewer, useReferral } from '../../air/referrals.tsx';

/** The keys act only on the card under the editor's cursor, never on one that merely heads a moving queue. */
export function useDecisionKeys(matchId: number) {
  const onChosen = (act: (current: { card: Card; momentId?: string }) => void) => () => {
    const current = currentCard.get();
    if (current?.chosen) act(current);
    else toast({ message: 'Choose a post first.' });
  };
  const onCurrent = (verdict: Verdict) =>
    onChosen(({ card, momentId }) => {
      decide(verdict, matchId, card, momentId);
      if (verdict === 'reject') runAction('post.next');
    });
  useAction('post.approve', onCurrent('approve'));
  useAction('post.preview', onCurrent('preview'));
  useAction('post.reject', onCurrent('reject'));
  useAction('post.release', onCurrent('release'));
  useAction('post.reopen', onCurrent('reopen'));
  useAction('post.block', onCurrent('block'));
  useAction('post.undo', undo);
  useAction(
    'post.refer',
    onChosen(({ card }) => askToRefer(matchId, card.post)),
    useHasReviewer(),
  );
}

/** The same decisions for the mouse. They lie over the card, so that showing them moves nothing. */
export function CardActions({ card, selected }: { card: Card; selected: boolean }) {
  const { matchId } = useDesk();
  const tabIndex = selected ? 0 : -1;
  const act = (verdict: Verdict) => () => {
    const current = currentCard.get();
    decide(verdict, matchId, card, current?.card.post.id === card.post.id ? current.momentId : undefined);
  };
  const isOffered = (verdict: Verdict) =>
    mayRun(`post.${verdict}`) &&
    (verdict !== 'release' || !card.held.includes('risk') || isAllowed(ownRole(), RELEASES_RISKS));
  const lesser = (verdict: Verdict, icon: LucideIcon) =>
    isOffered(verdict) && (
      <IconButton
        small
        icon={icon}
        label={keymap.get()[`post.${verdict}`].label}
        tabIndex={tabIndex}
        onClick={act(verdict)}
      />
    );
  const { decision, held } = card;
  const state = useReferral(card.post.id)?.state;
  const canRefer = useHasReviewer() && mayRun('post.refer') && state !== 'waiting';
  const isBarred = state === 'waiting' || state === 'refused';
  const main = held.length > 0 && !decision ? 'release' : 'approve';
  return (
    <div className="card-actions">
      {decision !== 'approved' && decision !== 'rejected' && !isBarred && isOffered(main) && (
        <Button small icon={main === 'release' ? LockOpen : Check} tabIndex={tabIndex} onClick={act(main)}>
          {main === 'release' ? 'Release' : 'Approve'} <KeyHint action={`post.${main}`} />
        </Button>
      )}
      {decision && held.length > 0 && lesser('release', LockOpen)}
      {decision && lesser('reopen', Undo2)}
      {canRefer && (
        <IconButton
          small
          icon={Scale}
          label={keymap.get()['post.refer'].label}
          tabIndex={tabIndex}
          onClick={() => askToRefer(matchId, card.post)}
        />
      )}
      {decision !== 'rejected' && lesser('reject', X)}
      {lesser('block', Ban)}
    </div>
  );
}

export function DecisionBadge({ card: { post, decision } }: { card: Card }) {
  const aired = useCore('desk/aired', {}).data?.posts.find(({ postId }) => postId === post.id);
  const referral = useReferral(post.id);
  if (referral && (referral.state !== 'cleared' || decision !== 'approved'))
    return <ReferralBadge referral={referral} />;
  if (aired) {
    return (
      <Badge
        tone={decision === 'approved' ? 'accent' : 'plain'}
        icon={Tv}
        title={`Last taken at ${timeOfDay(aired.atMs)}`}
      >
        {decision === 'approved' ? 'Approved, aired' : 'Aired'}
      </Badge>
    );
  }
  if (decision === 'released') return <Badge icon={LockOpen}>Released</Badge>;
  return (
    decision === 'approved' && (
      <Badge tone="accent" icon={Check}>
        Approved
      </Badge>
    )
  );
}
