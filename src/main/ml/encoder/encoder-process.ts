import type { Provider } from '../../../shared/encoder-status.ts';
import { messageOf } from '../../base/errors.ts';
import { ProcessEnded, WorkProcess } from '../../base/work-process.ts';
import type { Embedding, Encoded, Projection } from './encoder.ts';
import type { Launch } from './onnx-encoder.ts';
import { Watchdog } from './watchdog.ts';
import type { ENCODER_WORK } from './work.ts';

const OFFLINE = 'the download failed. Connect once, or name a copy in Settings or TOUCHLINE_ENCODER.';

export const startEncoderWorker = () => new WorkProcess<typeof ENCODER_WORK>('encoder-worker');

interface Listeners {
  onDownload?(share: number): void;
  /** It has become late, or has answered after all. */
  onHealth?(): void;
}

/** One child process that embeds one list of texts at a time. If it hangs it is stopped, and never reused. */
export class EncoderProcess {
  readonly provider: Provider;
  readonly ready: Promise<void>;
  /** Resolves with the reason, whether it died, hung or was stopped. */
  readonly ended: Promise<Error>;
  readonly watchdog: Watchdog;
  readonly #process = startEncoderWorker();
  readonly #end = Promise.withResolvers<Error>();
  readonly #heard = () => this.watchdog.heard();
  #isLoaded = false;

  constructor(launch: Launch, { onDownload, onHealth }: Listeners = {}) {
    this.provider = launch.provider;
    this.ended = this.#end.promise;
    this.watchdog = new Watchdog({
      onTick: () => this.#ping(),
      onLate: onHealth,
      onHung: (error) => this.stop(error),
    });
    void this.#process.ended.then(() => this.stop(new ProcessEnded('its process ended')));
    this.ready = this.#load(launch, onDownload);
  }

  get pid() {
    return this.#process.pid;
  }

  get health() {
    if (!this.#isLoaded) return 'loading';
    return this.watchdog.isLate ? 'late' : 'answering';
  }

  embed(texts: string[]): Promise<Embedding[]> {
    return this.#process.call('embed', texts, this.#heard).finally(this.#heard);
  }

  async project(texts: string[], projections: readonly Projection[]): Promise<Encoded[]> {
    const answer = await this.#process.call('project', { texts, projections }, this.#heard).finally(this.#heard);
    if (answer.embeddings) return answer.embeddings;
    const products = new Map(projections.map((projection, at) => [projection, answer.products[at]!]));
    return texts.map((_, row) => ({ products, row }));
  }

  stop(reason = new Error('it was stopped')) {
    this.watchdog.stop();
    this.#end.resolve(reason);
    void this.#process.stop(reason);
  }

  async #load(launch: Launch, onDownload: Listeners['onDownload']) {
    try {
      await this.#process.call('load', launch, (_, share) => {
        this.watchdog.heard();
        onDownload?.(share!);
      });
    } catch (error) {
      if (error instanceof ProcessEnded) throw error;
      const reason = messageOf(error).split('\n')[0]!;
      // This is all that Node's fetch says of any network failure.
      throw new Error(reason === 'fetch failed' ? OFFLINE : reason, { cause: error });
    }
    this.watchdog.heard();
    this.#isLoaded = true;
  }

  /** So that an idle process is found to have hung before an editor waits for it. */
  #ping() {
    if (this.#isLoaded && !this.#process.isBusy) this.embed([]).catch((error: Error) => this.stop(error));
  }
}
