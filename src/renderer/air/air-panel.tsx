import './air-panel.css';
import type { AirPost } from '../../shared/air.ts';
import type { DeskView, Preview } from '../../shared/contract/desk.ts';
import { coreReachable } from '../core/query-client.ts';
import { may } from '../core/role.ts';
import { runAction } from '../keys/actions.ts';
import { KeyHint } from '../keys/key-hint.tsx';
import { age } from '../text/format.ts';
import { Button } from '../ui/button.tsx';
import { useStore } from '../ui/store.ts';
import { useAir } from './air-state.ts';
import { useMatchName } from './match-name.ts';
import { Monitor } from './monitor.tsx';
import { PreviewPane } from './preview-pane.tsx';
import { PlayingCarousel } from './segments/carousel-status.tsx';

export function AirPanel({ hint }: { hint?: string }) {
  const air = useAir();
  if (!air) return null;
  return (
    <div className="air-panel" data-mode={air.mode}>
      <OnAir air={air} />
      <PreviewPane air={air} hint={hint} />
      {air.preview && <PreviewWords preview={air.preview} />}
    </div>
  );
}

/** The preview's picture is too small to read on a laptop, so every word in it is also set here, uncut. */
function PreviewWords({ preview }: { preview: Preview }) {
  const { post } = preview.graphic;
  const match = useMatchName(preview);
  const said = ({ name, handle, text }: Pick<AirPost, 'name' | 'handle' | 'text'>) => (
    <>
      <p className="note">
        <bdi>{name}</bdi> <bdi>{handle}</bdi>
      </p>
      <p dir="auto">{text}</p>
    </>
  );
  return (
    <section className="preview-words" aria-label="Words to be taken">
      {match && <p className="match-name">{match}</p>}
      {said(post)}
      {post.quoted && <blockquote>{said(post.quoted)}</blockquote>}
    </section>
  );
}

function OnAir({ air: { mode, onAir, cut, look, nowMs } }: { air: DeskView }) {
  const reachable = useStore(coreReachable);
  const post = onAir?.graphic.post;
  const lit = mode === 'live' ? 'On air' : 'Rehearsing';
  return (
    <section className="on-air" aria-label="On air" data-lit={onAir !== undefined}>
      <Monitor frame={{ graphic: onAir?.graphic, take: onAir?.take, cut, look, rehearsal: false }} />
      <div className="row">
        <h2 className="tally">{onAir ? lit : reachable ? 'Off air' : 'Unknown'}</h2>
        {onAir && <span className="note figure">{age(nowMs - onAir.atMs)}</span>}
        <Button className="push" small disabled={!onAir || !may('desk/clear')} onClick={() => runAction('air.clear')}>
          Clear <KeyHint action="air.clear" />
        </Button>
      </div>
      <div className="on-air-detail">
        <PlayingCarousel onAir={onAir} nowMs={nowMs} />
        <p className="on-air-words" dir="auto" aria-live="polite">
          {post && (
            <>
              <bdi>{post.name || post.handle}</bdi> {post.text}
            </>
          )}
        </p>
      </div>
    </section>
  );
}
