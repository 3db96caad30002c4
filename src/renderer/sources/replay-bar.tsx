import './replay-bar.css';
import { History, Pause, Play, Square } from 'lucide-react';
import { useEffect, useRef, useState } from 'react';
import type { InputOf } from '../../shared/contract/index.ts';
import type { Replay } from '../../shared/contract/sources.ts';
import { openDesk } from '../core/navigation.ts';
import { chooseMatch, useOpenMatchId } from '../core/open-match.ts';
import { queryClient } from '../core/query-client.ts';
import { useCommand, useCore } from '../core/use-core.ts';
import { timeOfDay } from '../text/format.ts';
import { MOMENT_LABELS } from '../text/labels.ts';
import { Badge } from '../ui/badge.tsx';
import { Button, IconButton } from '../ui/button.tsx';
import { Select } from '../ui/field.tsx';
import { Spinner } from '../ui/placeholder.tsx';
import { Tabs } from '../ui/tabs.tsx';

const SPEEDS = ['1', '2', '5', '10', '30', '60'].map((speed) => [speed, `${speed}×`] as const);

/** Along the foot of the console, while a replay exists. */
export function ReplayBar() {
  const replay = useCore('replay', {}).data?.replay;
  const openId = useOpenMatchId();
  useFollowing(replay, openId);
  return replay && <Controls replay={replay} isOpen={openId === undefined || openId === replay.matchId} />;
}

/** Seeking back makes a new match, and the end removes it. A desk that was on the old one goes along. */
function useFollowing(replay: Replay | undefined, openId: number | undefined) {
  const followed = useRef<Replay>(undefined);
  useEffect(() => {
    const before = followed.current;
    if (before && before.matchId !== replay?.matchId) {
      followed.current = undefined;
      chooseMatch(replay?.matchId ?? before.originalId);
    } else if (openId !== undefined) {
      followed.current = openId === replay?.matchId ? replay : undefined;
    }
  }, [replay, openId]);
}

function Controls({ replay, isOpen }: { replay: Replay; isOpen: boolean }) {
  const { playing, seeking, speed, clock, positionMs, cues } = replay;
  const [command, stop] = [useCommand('replay/control'), useCommand('replay/stop')];
  const control = (change: InputOf<'replay/control'>) =>
    command.mutateAsync(change).then(
      (state) => void queryClient.setQueryData(['replay', {}], { replay: state }),
      () => {},
    );
  const jumps = cues.map((cue) => [cue.momentId, `${cue.clock ?? ''} ${MOMENT_LABELS[cue.kind]}`] as const);
  return (
    <section className="replay-bar row" aria-label="Replay">
      <Badge tone="warning" icon={History} title="A replay is always a rehearsal, and never reaches live output">
        Replay
      </Badge>
      <IconButton
        tone="primary"
        icon={playing ? Pause : Play}
        label={playing ? 'Pause' : 'Play'}
        onClick={() => control({ playing: !playing })}
      />
      <b className="replay-clock row figure">
        {clock ?? timeOfDay(positionMs)}
        {seeking && <Spinner />}
      </b>
      <Scrubber replay={replay} onSeek={(toMs) => control({ positionMs: toMs })} />
      <Tabs
        label="Speed"
        value={String(speed)}
        options={SPEEDS}
        onChange={(chosen) => control({ speed: Number(chosen) })}
      />
      <Select
        bare
        label="Jump to a moment"
        value=""
        options={[['', 'Jump to…'], ...jumps]}
        onChange={(momentId) => control({ momentId })}
      />
      {!isOpen && <Button onClick={() => openDesk(replay.matchId)}>Open on the desk</Button>}
      <Button tone="quiet" icon={Square} disabled={stop.isPending} onClick={() => stop.mutate({})}>
        End replay
      </Button>
    </section>
  );
}

/** It seeks on release, since each step back starts the match afresh. */
function Scrubber({ replay, onSeek }: { replay: Replay; onSeek(positionMs: number): Promise<void> }) {
  const { fromMs, toMs, positionMs, clock } = replay;
  const [heldMs, setHeldMs] = useState<number>();
  const shownMs = heldMs ?? positionMs;
  const release = () => heldMs !== undefined && onSeek(heldMs).then(() => setHeldMs(undefined));
  return (
    <div className="replay-scrubber row">
      <input
        type="range"
        aria-label="Position"
        aria-valuetext={heldMs === undefined && clock ? clock : timeOfDay(shownMs)}
        min={0}
        max={Math.ceil((toMs - fromMs) / 30_000)}
        value={Math.round((shownMs - fromMs) / 30_000)}
        onChange={(event) => setHeldMs(fromMs + event.target.valueAsNumber * 30_000)}
        onPointerUp={release}
        onKeyUp={release}
        onBlur={release}
      />
      <time className="note figure">{timeOfDay(shownMs)}</time>
    </div>
  );
}
