import { Cpu, TriangleAlert, Unplug, Zap } from 'lucide-react';
import { useId } from 'react';
import type { EncoderStatus } from '../../shared/encoder-status.ts';
import { goTo } from '../core/navigation.ts';
import { coreReachable } from '../core/query-client.ts';
import { may } from '../core/role.ts';
import { useCore } from '../core/use-core.ts';
import { labView } from '../lab/lab-state.ts';
import { count } from '../text/format.ts';
import { describeLane } from '../text/lane.ts';
import { Spinner } from '../ui/placeholder.tsx';
import { useStore } from '../ui/store.ts';

export function CoreStatus() {
  const status = useCore('status', {}).data;
  if (!useStore(coreReachable)) {
    return (
      <p className="status push" data-tone="danger" role="alert" data-above-dialogs>
        <Unplug />{' '}
        <span className="clip">
          <b>Out of touch.</b> Core unreachable: what you see may be out of date.
        </span>
      </p>
    );
  }
  if (!status) return null;
  return (
    <>
      <div className="row push">
        {status.backlog > 0 && (
          <p className="status figure">
            <Spinner /> {count(status.backlog)} to score
          </p>
        )}
        {status.outdatedModel && may('lab/job/start') && <OutdatedModel />}
        <LaneStatus encoder={status.encoder} />
      </div>
      {status.fault && <Fault text={status.fault} />}
    </>
  );
}

/** The header has no room for a sentence, so the whole of it opens below. */
function Fault({ text }: { text: string }) {
  const id = useId();
  return (
    <div className="fault" role="alert">
      <button type="button" className="status" data-tone="danger" title={text} popoverTarget={id}>
        <TriangleAlert /> <b>Problem</b> <span className="unseen">{text}</span>
      </button>
      <p id={id} className="status-popover" popover="auto">
        {text}
      </p>
    </div>
  );
}

function OutdatedModel() {
  function retrain() {
    labView.set('train');
    goTo('lab');
  }
  return (
    <button
      type="button"
      className="status"
      data-tone="warning"
      title="Your engagement model cannot judge worth, so the shipped one is serving."
      onClick={retrain}
    >
      <TriangleAlert />
      <span className="clip">
        <b>Model outdated</b> Retrain
      </span>
    </button>
  );
}

function LaneStatus({ encoder }: { encoder: EncoderStatus }) {
  const { lane, detail } = describeLane(encoder);
  const Icon = { ready: Cpu, loading: Spinner, downloading: Spinner, unavailable: Zap }[encoder.state];
  return (
    <button
      type="button"
      className="status"
      data-tone={encoder.state === 'unavailable' ? 'warning' : undefined}
      title={`${lane}: ${detail}`}
      onClick={() => may('settings/update') && goTo('settings')}
    >
      <Icon />
      <span className="clip figure">
        <b>{lane}</b> {detail}
      </span>
    </button>
  );
}
