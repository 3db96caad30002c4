import './tally.css';
import './air-controls.css';
import { Hand, Play } from 'lucide-react';
import { useEffect, useRef } from 'react';
import type { DeskView } from '../../shared/contract/desk.ts';
import { coreReachable } from '../core/query-client.ts';
import { may } from '../core/role.ts';
import { useAction } from '../keys/actions.ts';
import { KeyHint } from '../keys/key-hint.tsx';
import { timeOfDay } from '../text/format.ts';
import { Button } from '../ui/button.tsx';
import { Notice } from '../ui/notice.tsx';
import { useStore } from '../ui/store.ts';
import { toast } from '../ui/toast.tsx';
import { coreNowMs, send, useAir, useAirClock } from './air-state.ts';
import { keepFocus } from './keep-focus.ts';
import { OutputStatus } from './output-health.tsx';
import { panic, panicUnconfirmed } from './panic.ts';

/** Two editors may reach for Hold all together, and the slower one's press must not resume. */
const JUST_STOPPED_MS = 2000;

/** In the header of every screen: the mode, the outputs' health, and the ways off air. */
export function AirControls() {
  const air = useAir();
  const stop = air?.hold ?? air?.panic;
  const reachable = useStore(coreReachable);
  const isUnconfirmed = useStore(panicUnconfirmed);
  useAirClock();
  useNotices(air);
  useAction('air.panic', panic);
  useAction('air.clear', () => send('desk/clear', {}));
  // After a panic the key still holds: only a hold is lifted by it.
  useAction('air.hold', () => holdOrResume(air?.hold));
  return (
    <div className="air-controls row" data-mode={reachable ? air?.mode : 'unknown'} data-above-dialogs>
      {reachable && <OutputStatus />}
      {air && <ModeSwitch air={air} reachable={reachable} />}
      <Button
        className="hold"
        icon={stop ? Play : Hand}
        disabled={!may('desk/hold')}
        data-stopped={stop !== undefined}
        title={stop && `By ${stop.by}, at ${timeOfDay(stop.atMs)}`}
        onMouseDown={keepFocus}
        onClick={() => holdOrResume(stop)}
      >
        {air?.hold ? 'Held: resume' : air?.panic ? 'Cleared: resume' : 'Hold all'}
      </Button>
      <Button className="panic" onMouseDown={keepFocus} onClick={panic}>
        Panic <KeyHint action="air.panic" />
      </Button>
      {isUnconfirmed && (
        <Notice tone="danger">
          <b>Panic is not confirmed.</b> It is being sent again until the core answers.
        </Notice>
      )}
    </div>
  );
}

async function holdOrResume(stop: DeskView['hold']) {
  const sentAtMs = coreNowMs();
  if (stop && Math.abs((sentAtMs ?? 0) - stop.atMs) > JUST_STOPPED_MS) return void send('desk/resume', { sentAtMs });
  if ((await send('desk/hold', {})) && stop)
    toast({ message: `All takes are held: ${stop.by} had only just stopped them. Press again to resume.` });
}

function ModeSwitch({ air: { mode, onAir }, reachable }: { air: DeskView; reachable: boolean }) {
  const isLive = mode === 'live';
  const state = isLive ? (onAir ? 'On air' : 'Live') : 'Rehearsal';
  return (
    <div className="mode">
      <output aria-label="Mode">{reachable ? state : 'Unknown'}</output>
      {may('desk/mode') && (
        <button
          type="button"
          disabled={!reachable}
          onMouseDown={keepFocus}
          onClick={() => send('desk/mode', { mode: isLive ? 'rehearsal' : 'live' })}
        >
          {isLive ? 'End' : 'Go live'}
        </button>
      )}
    </div>
  );
}

/** Tells the editor what the core has pulled by itself since this desk opened. */
function useNotices(air: DeskView | undefined) {
  const openedMs = useRef<number>(undefined);
  const told = useRef(new Set<number>());
  useEffect(() => {
    if (!air) return;
    openedMs.current ??= air.nowMs;
    for (const { id, atMs, text } of air.notices) {
      if (atMs >= openedMs.current && !told.current.has(id)) toast({ tone: 'warning', message: text });
      told.current.add(id);
    }
  }, [air]);
}
