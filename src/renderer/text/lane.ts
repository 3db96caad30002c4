import type { EncoderStatus } from '../../shared/encoder-status.ts';
import { percent } from './format.ts';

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
