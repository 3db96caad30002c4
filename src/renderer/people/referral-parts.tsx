import { Ban, ShieldCheck } from 'lucide-react';
import { useState } from 'react';
import { LONGEST_REASON } from '../../shared/contract/desk.ts';
import type { Note, ReferredPost, Verdict } from '../../shared/contract/referrals.ts';
import { useCommand } from '../core/use-core.ts';
import { timeOfDay } from '../text/format.ts';
import { Button } from '../ui/button.tsx';
import { TextField } from '../ui/field.tsx';

/** The name and the handle air too, so both are shown whole. */
export function Author({ referral: { post, match } }: { referral: ReferredPost }) {
  const { name, handle } = post.author ?? {};
  return (
    <p className="referred-author">
      <bdi>{name || (handle ? '' : 'Unknown author')}</bdi> <bdi className="note">{handle && `@${handle}`}</bdi>{' '}
      <span className="note">· {match}</span>
    </p>
  );
}

export function Said({ verb, note: { by, atMs, note } }: { verb: string; note: Note }) {
  return (
    <div className="said">
      <p className="note">
        <bdi>{by}</bdi> {verb} at <time className="figure">{timeOfDay(atMs)}</time>
      </p>
      <p dir="auto">{note}</p>
    </div>
  );
}

/** Enter submits nothing, so that neither answer is given by habit. */
export function AnswerForm({ referral: { matchId, post, version, state } }: { referral: ReferredPost }) {
  const [note, setNote] = useState('');
  const answer = useCommand('desk/answer');
  const button = (verdict: Verdict) => ({
    disabled: !note.trim() || answer.isPending,
    onClick: () => answer.mutate({ matchId, postId: post.id, version, verdict, note, seen: state }),
  });
  return (
    <div className="answer-form">
      <TextField
        label="Your note, for the editor and the as-run log"
        maxLength={LONGEST_REASON}
        value={note}
        onChange={setNote}
      />
      <div className="columns">
        {state !== 'refused' && (
          <Button tone="danger" icon={Ban} {...button('refused')}>
            Refuse
          </Button>
        )}
        {state !== 'cleared' && (
          <Button tone="primary" icon={ShieldCheck} {...button('cleared')}>
            Clear to air
          </Button>
        )}
      </div>
    </div>
  );
}
