import './tally.css';
import './air-controls.css';
import { Hand, Play } from 'lucide-react';
import { useEffect, useRef } from 'react';
import type { DeskView } from '../../shared/contract/desk.ts';
import { useAction } from '../keys/actions.ts';
import { KeyHint } from '../keys/key-hint.tsx';
import { timeOfDay } from '../text/format.ts';
import { Button } from '../ui/button.tsx';
import { toast } from '../ui/toast.tsx';
import { send, useAir, useAirClock } from './air-state.ts';
import { keepFocus } from './keep-focus.ts';
import { OutputStatus } from './output-health.tsx';

/** In the header of every screen: the mode, the outputs' health, and the ways off air. */
export function AirControls() {
  const air = useAir();
  const stop = air?.hold ?? air?.panic;
  const panic = () => send('desk/panic', {});
  const toggleHold = () => send(stop ? 'desk/resume' : 'desk/hold', {});
  useAirClock();
  useNotices(air);
  useAction('air.panic', panic);
  useAction('air.clear', () => send('desk/clear', {}));
  // After a panic the key still holds: only a hold is lifted by it.
  useAction('air.hold', () => send(air?.hold ? 'desk/resume' : 'desk/hold', {}));
  return (
    <div className="air-controls row" data-mode={air?.mode}>
      <OutputStatus />
      {air && <ModeSwitch air={air} />}
      <Button
        className="hold"
        icon={stop ? Play : Hand}
        data-stopped={stop !== undefined}
        title={stop && `By ${stop.by}, at ${timeOfDay(stop.atMs)}`}
        onMouseDown={keepFocus}
        onClick={toggleHold}
      >
        {air?.hold ? 'Held: resume' : air?.panic ? 'Cleared: resume' : 'Hold all'}
      </Button>
      <Button className="panic" onClick={panic}>
        Panic <KeyHint action="air.panic" />
      </Button>
    </div>
  );
}

function ModeSwitch({ air: { mode, onAir } }: { air: DeskView }) {
  const isLive = mode === 'live';
  return (
    <div className="mode">
      <output aria-label="Mode">{isLive ? (onAir ? 'On air' : 'Live') : 'Rehearsal'}</output>
      <button
        type="button"
        onMouseDown={keepFocus}
        onClick={() => send('desk/mode', { mode: isLive ? 'rehearsal' : 'live' })}
      >
        {isLive ? 'End' : 'Go live'}
      </button>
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
