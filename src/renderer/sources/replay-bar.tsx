import './replay-bar.css';
import { History, Pause, Play, Square } from 'lucide-react';
import { useEffect, useRef, useState } from 'react';
import type { InputOf } from '../../shared/contract/index.ts';
import type { Replay } from '../../shared/contract/sources.ts';
import { shortTitle } from '../../shared/match.ts';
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
  const isOpen = openId === undefined || replay?.matches.some(({ matchId }) => matchId === openId) === true;
  return replay && <Controls replay={replay} isOpen={isOpen} />;
}

/** Seeking back makes a new match, and the end removes it. A desk that was on the old one goes along. */
function useFollowing(replay: Replay | undefined, openId: number | undefined) {
  const followed = useRef<Replay['matches'][number]>(undefined);
  useEffect(() => {
    const before = followed.current;
    const playing = (id?: number) => replay?.matches.find(({ matchId }) => matchId === id);
    if (before && !playing(before.matchId)) {
      followed.current = undefined;
      const again = replay?.matches.find(({ originalId }) => originalId === before.originalId) ?? replay;
      chooseMatch(again?.matchId ?? before.originalId);
    } else if (openId !== undefined) {
      followed.current = playing(openId);
    }
  }, [replay, openId]);
}

function Controls({ replay, isOpen }: { replay: Replay; isOpen: boolean }) {
  const { playing, seeking, speed, clock, positionMs, cues, matches } = replay;
  const stored = useCore('matches', {}).data?.matches;
  const [command, stop] = [useCommand('replay/control'), useCommand('replay/stop')];
  const control = (change: InputOf<'replay/control'>) =>
    command.mutateAsync(change).then(
      (state) => void queryClient.setQueryData(['replay', {}], { replay: state }),
      () => {},
    );
  const isSeveral = matches.length > 1;
  const jumps = cues.map(({ originalId, kind, clock: cueClock = '' }, index) => {
    const match = isSeveral && stored?.find(({ id }) => id === originalId)?.match;
    const where = match ? `, ${shortTitle(match)}` : '';
    return [String(index), `${cueClock} ${MOMENT_LABELS[kind]}${where}`] as const;
  });
  return (
    <section className="replay-bar row" aria-label="Replay">
      <Badge tone="warning" icon={History} title="A replay is always a rehearsal, and never reaches live output">
        Replay{isSeveral && ` of ${matches.length}`}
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
        onChange={(index) => control(cues[Number(index)] ?? {})}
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
