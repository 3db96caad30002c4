import { Ban, Undo2, X } from 'lucide-react';
import { useState } from 'react';
import { type Moment, MomentKind, Side } from '../../../shared/match.ts';
import { useCommand } from '../../core/use-core.ts';
import { LOCAL_ZONE, fromLocalInput, toLocalInput } from '../../text/format.ts';
import { MOMENT_LABELS } from '../../text/labels.ts';
import { Button } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { Select, TextField } from '../../ui/field.tsx';
import { SuggestField } from '../../ui/suggest-field.tsx';
import { useDesk } from '../desk-context.ts';

interface Draft {
  kind: MomentKind;
  at: string;
  side: Side | '';
  player: string;
}

const KINDS = MomentKind.options.map((kind) => [kind, MOMENT_LABELS[kind]] as const);
const SOURCES = { posts: 'Detected from the posts.', feed: 'Reported by the match data.', editor: 'Marked at a desk.' };

export function MarkMoment({
  atMs,
  onMarked,
  onClose,
}: {
  atMs: number;
  onMarked(moment: Moment): void;
  onClose(): void;
}) {
  const { matchId } = useDesk();
  const [draft, setDraft] = useState<Draft>({ kind: 'other', at: toLocalInput(atMs), side: '', player: '' });
  const mark = useCommand('moments/mark', { inline: true });
  const run = () =>
    mark.mutate(
      {
        matchId,
        kind: draft.kind,
        at: fromLocalInput(draft.at),
        side: draft.side || undefined,
        player: draft.player.trim() || undefined,
      },
      { onSuccess: onMarked },
    );
  return (
    <Dialog
      title="Mark a moment"
      submit={{ label: 'Mark', run, disabled: mark.isPending }}
      error={mark.error}
      onClose={onClose}
    >
      <MomentFields draft={draft} onChange={setDraft} />
    </Dialog>
  );
}

export function CorrectMoment({ moment, onClose }: { moment: Moment; onClose(): void }) {
  const { matchId } = useDesk();
  const [opened] = useState<Draft>({
    kind: moment.kind,
    at: toLocalInput(moment.at),
    side: moment.side ?? '',
    player: moment.player ?? '',
  });
  const [draft, setDraft] = useState(opened);
  const correct = useCommand('moments/correct', { inline: true });
  const target = { matchId, momentId: moment.id };
  const setStatus = (status: Moment['status'] | null) => correct.mutate({ ...target, status }, { onSuccess: onClose });
  // Only what was changed, or a field that was left blank would hide what the match data says later.
  const run = () =>
    correct.mutate(
      {
        ...target,
        ...(draft.kind !== opened.kind && { kind: draft.kind }),
        ...(draft.at !== opened.at && { at: fromLocalInput(draft.at) }),
        ...(draft.side !== opened.side && { side: draft.side || null }),
        ...(draft.player !== opened.player && { player: draft.player.trim() || null }),
      },
      { onSuccess: onClose },
    );
  const actions = moment.status ? (
    <Button icon={Undo2} onClick={() => setStatus(null)}>
      Restore
    </Button>
  ) : (
    <>
      <Button icon={X} onClick={() => setStatus('dismissed')}>
        Dismiss
      </Button>
      <Button icon={Ban} onClick={() => setStatus('overturned')}>
        Overturn
      </Button>
    </>
  );
  return (
    <Dialog
      title="Correct this moment"
      submit={{ label: 'Save', run, disabled: correct.isPending }}
      actions={actions}
      error={correct.error}
      onClose={onClose}
    >
      <MomentFields draft={draft} onChange={setDraft} />
      <p className="note">
        {SOURCES[moment.source]} Dismiss a moment that never happened; overturn one that the referee took back.
      </p>
    </Dialog>
  );
}

function MomentFields({ draft, onChange }: { draft: Draft; onChange(draft: Draft): void }) {
  const { match, clockAt } = useDesk();
  const change = (part: Partial<Draft>) => onChange({ ...draft, ...part });
  const sides = [['', 'Not known'] as const, ...Side.options.map((side) => [side, match[side].name] as const)];
  const players = new Set((draft.side ? [draft.side] : Side.options).flatMap((side) => match[side].squad));
  const atMs = Date.parse(draft.at);
  return (
    <>
      <div className="columns">
        <Select label="What happened" value={draft.kind} options={KINDS} onChange={(kind) => change({ kind })} />
        <TextField
          label="When"
          type="datetime-local"
          step={1}
          required
          hint={Number.isNaN(atMs) ? LOCAL_ZONE : `${LOCAL_ZONE} · ${clockAt(atMs)}`}
          value={draft.at}
          onChange={(at) => change({ at })}
        />
      </div>
      <div className="columns">
        <Select label="Team" value={draft.side} options={sides} onChange={(side) => change({ side })} />
        <SuggestField
          label="Player"
          suggestions={[...players]}
          maxLength={100}
          value={draft.player}
          onChange={(player) => change({ player })}
        />
      </div>
    </>
  );
}
