import '../air/tally.css';
import './presenter.css';
import { Unplug } from 'lucide-react';
import { useEffect, useState } from 'react';
import { SILENCE_MS } from '../../shared/air-layout.ts';
import type { PresenterView, Script } from '../../shared/contract/people.ts';
import { coreReachable, queryClient } from '../core/query-client.ts';
import { useCore } from '../core/use-core.ts';
import { PostBody } from '../desk/card/post-body.tsx';
import { timeOfDay } from '../text/format.ts';
import { useStore } from '../ui/store.ts';
import { FittedWords } from './fitted-words.tsx';
import { useWakeLock } from './use-wake-lock.ts';

const TICK_MS = 500;

/** Undefined unless the core has confirmed it lately: an older answer may hold a post that has since been pulled. */
function useConfirmedView() {
  const { data, dataUpdatedAt } = useCore('presenter', {});
  const isReachable = useStore(coreReachable);
  const [nowMs, setNowMs] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => {
      setNowMs(Date.now());
      // An approval goes stale with no event to say so.
      void queryClient.refetchQueries({ queryKey: ['presenter'] }, { cancelRefetch: false });
    }, TICK_MS);
    return () => clearInterval(timer);
  }, []);
  return {
    view: isReachable && nowMs - dataUpdatedAt < SILENCE_MS ? data : undefined,
    hasLoaded: data !== undefined || !isReachable,
    nowMs,
  };
}

/** For a tablet in the studio. It has no controls. */
export function PresenterScreen() {
  const { view, hasLoaded, nowMs } = useConfirmedView();
  useWakeLock();
  return (
    <main className="presenter" data-mode={view?.mode ?? 'unknown'}>
      <h1 className="unseen">Presenter’s view</h1>
      {view ? <Running view={view} nowMs={nowMs} /> : hasLoaded && <OutOfTouch />}
    </main>
  );
}

function Running({ view: { mode, isStopped, onAir, next }, nowMs }: { view: PresenterView; nowMs: number }) {
  const isLive = mode === 'live';
  return (
    <>
      <section className="script" aria-label="On air" data-lit={onAir !== undefined}>
        <header className="row">
          <h2 className="tally">{onAir ? (isLive ? 'On air' : 'Rehearsing') : isLive ? 'Off air' : 'Rehearsal'}</h2>
          {onAir && <Source script={onAir} />}
          <time className="figure push">{timeOfDay(nowMs)}</time>
        </header>
        {onAir ? (
          <Words script={onAir} />
        ) : (
          <p className="script-empty" data-stopped={isStopped}>
            {isStopped ? 'The desk has stopped. Do not read the last post.' : 'Nothing is on air.'}
          </p>
        )}
      </section>
      <section className="script is-next" aria-label="Next" data-lit={next !== undefined}>
        <header className="row">
          <h2 className="tally">Next</h2>
          {next && <Source script={next} />}
        </header>
        {next ? <Words script={next} /> : <p className="script-empty">Nothing is ready yet.</p>}
      </section>
    </>
  );
}

function Source({ script: { graphic, match } }: { script: Script }) {
  const { handle, minute } = graphic.post;
  return <p className="clip figure">{[match, minute, handle].filter(Boolean).join(' · ')}</p>;
}

function Words({ script: { graphic, readAs } }: { script: Script }) {
  const { id, text, quoted } = graphic.post;
  return (
    <FittedWords key={id + text}>
      <p className="script-name" dir="auto">
        {readAs || 'A fan'}
      </p>
      <PostBody post={{ id, text }} />
      {quoted && (
        <blockquote dir="auto">
          <b>Quoting {quoted.name || quoted.handle || 'another post'}:</b> {quoted.text}
        </blockquote>
      )}
    </FittedWords>
  );
}

function OutOfTouch() {
  return (
    <div className="presenter-lost" role="alert">
      <Unplug />
      <strong>Out of touch with the desk</strong>
      <p>This screen cannot tell what is on air. It will come back by itself.</p>
    </div>
  );
}
