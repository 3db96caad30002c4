import { Cpu, TriangleAlert, Unplug, Zap } from 'lucide-react';
import { useId } from 'react';
import type { EncoderStatus } from '../../shared/encoder-status.ts';
import { coreReachable } from '../core/query-client.ts';
import { useStore } from '../core/store.ts';
import { useCore } from '../core/use-core.ts';
import { count, percent } from '../text/format.ts';
import { Spinner } from '../ui/placeholder.tsx';
import { goTo } from './navigation.ts';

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

/** One line on which lane serves, and why. */
export function describeLane(encoder: EncoderStatus): { lane: string; detail: string } {
  switch (encoder.state) {
    case 'ready':
      return { lane: 'Full lane', detail: encoder.provider === 'cpu' ? 'CPU' : `GPU (${encoder.provider})` };
    case 'loading':
      return { lane: 'Fast lane', detail: 'starting the encoder' };
    case 'downloading':
      return { lane: 'Fast lane', detail: `downloading the encoder, ${percent(encoder.share)}` };
    case 'unavailable':
      return { lane: 'Fast lane alone', detail: encoder.reason };
  }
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
      onClick={() => goTo('settings')}
    >
      <Icon />
      <span className="clip figure">
        <b>{lane}</b> {detail}
      </span>
    </button>
  );
}
