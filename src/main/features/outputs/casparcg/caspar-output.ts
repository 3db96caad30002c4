import { SILENCE_MS } from '../../../../shared/air-layout.ts';
import type { Frame } from '../../../../shared/air.ts';
import type { AirSettings, OutputHealth } from '../../../../shared/contract/desk.ts';
import { OLDEST_CASPARCG } from '../../../../shared/playout.ts';
import type { Access } from '../../../storage/access.ts';
import { AmcpConnection, quoted } from './amcp-connection.ts';

const RETRY_MS = { first: 250, longest: 5000 };
/** How long a template has to report in. It doubles, so that a slow server is not interrupted for ever. */
const LOAD_MS = { first: 5000, longest: 20_000 };
const UNCONFIRMED = `It takes commands, but the template has not reported in. It needs CasparCG ${OLDEST_CASPARCG} or later, and a way to this machine.`;
const REFUSALS: Record<number, string> = {
  400: 'It did not understand a command',
  401: 'It has no such channel',
  403: 'The template is no longer on the layer',
  404: 'It could not load the template',
  503: 'The channel is locked',
  504: 'Its command queue is full',
};

interface Source {
  access: Access;
  openToNetwork: boolean;
  frame(): Frame;
}

/** Some servers paste a template's data into a script unescaped, so only base64 is ever sent. */
const dataOf = (frame: Frame) => quoted(JSON.stringify({ b64: Buffer.from(JSON.stringify(frame)).toString('base64') }));

/** Keeps the template loaded on one layer, and sends it each frame. The frames are also its heartbeat. */
export class CasparOutput {
  readonly #wiring: AirSettings['casparcg'];
  readonly #source: Source;
  #connection?: AmcpConnection;
  /** Known once connected: the address at which the server reaches this machine. */
  #templateUrl?: string;
  #isLoaded = false;
  #sent?: Frame;
  /** A take that someone removed at the server. It is not put back. */
  #removedTake?: number;
  #retry = { atMs: 0, waitMs: RETRY_MS.first };
  #problem?: string = 'Connecting…';
  #lastContactMs?: number;
  #template?: { seenMs: number; problem?: string };
  #load = { addedMs: 0, waitMs: LOAD_MS.first };

  constructor(wiring: AirSettings['casparcg'], source: Source) {
    this.#wiring = wiring;
    this.#source = source;
    this.#connect();
  }

  show() {
    if (!this.#templateUrl) return;
    const frame = this.#frame();
    if (JSON.stringify(frame) === JSON.stringify(this.#sent)) return;
    // A cut does not rely on the template's script: the server itself empties the layer.
    if (frame.cut && !frame.graphic) this.#empty();
    this.#send(frame);
  }

  beat() {
    if (performance.now() < this.#retry.atMs || this.#connection?.isBusy) return;
    if (!this.#connection) this.#connect();
    else if (this.#templateUrl) this.#send(this.#frame());
  }

  templateSeen(problem?: string) {
    this.#template = { seenMs: performance.now(), problem };
    this.#load.waitMs = LOAD_MS.first;
  }

  health(): OutputHealth {
    const { host, channel, layer } = this.#wiring;
    const isDrawing = this.#template && performance.now() - this.#template.seenMs < 2 * SILENCE_MS;
    const isRemoved = this.#removedTake !== undefined && this.#removedTake === this.#source.frame().take;
    const problem =
      this.#problem ??
      (isRemoved ? 'The post was removed at the server. Take it again to bring it back.' : undefined) ??
      (isDrawing ? this.#template?.problem : UNCONFIRMED);
    const name = `CasparCG ${host} ${channel}-${layer}`;
    return { kind: 'casparcg', name, ok: !problem, problem, lastContactMs: this.#lastContactMs };
  }

  async close() {
    if (this.#templateUrl) this.#empty();
    this.#templateUrl = undefined;
    await this.#connection?.close();
  }

  #connect() {
    const { access, openToNetwork } = this.#source;
    this.#connection = new AmcpConnection(this.#wiring.host, this.#wiring.port, (localAddress) => {
      const isLocal = /^(127\.|::1$)/.test(localAddress);
      const origin = isLocal ? access.localOrigin : `http://${localAddress}:${access.port}`;
      // Whatever an earlier run left on the layer goes first.
      this.#empty();
      if (!isLocal && !openToNetwork) {
        this.#problem =
          'Open Touchline to the network, with plain HTTP allowed, so that the server can load its template.';
        return;
      }
      this.#templateUrl = `${origin}/output/casparcg?token=${access.outputToken}`;
      this.#send(this.#frame());
    });
    void this.#connection.ended.then((cause) => {
      this.#connection = this.#templateUrl = undefined;
      this.#fail(cause);
    });
  }

  #frame(): Frame {
    const frame = this.#source.frame();
    return frame.take === this.#removedTake ? { ...frame, graphic: undefined, take: undefined } : frame;
  }

  #send(frame: Frame) {
    const verb = this.#isLoaded ? 'UPDATE 1' : `ADD 1 ${quoted(this.#templateUrl!)} 1`;
    const wasShowing = this.#isLoaded && this.#sent?.take === frame.take;
    if (!this.#isLoaded) this.#load.addedMs = performance.now();
    this.#isLoaded = true;
    this.#sent = frame;
    this.#command(`${verb} ${dataOf(frame)}`, (code) => {
      if (code < 400) {
        this.#problem = undefined;
        this.#retry = { atMs: 0, waitMs: RETRY_MS.first };
        return this.#addAgainIfSilent();
      }
      this.#isLoaded = false;
      if (code === 403 && wasShowing) this.#removedTake = frame.take;
      this.#fail(`${REFUSALS[code] ?? 'A command failed'} (${code}).`);
    });
  }

  /** After a page fails to load, the server goes on accepting updates and never loads it again. An ADD replaces it. */
  #addAgainIfSilent() {
    const { addedMs, waitMs } = this.#load;
    if (!this.#templateUrl || performance.now() - Math.max(addedMs, this.#template?.seenMs ?? 0) < waitMs) return;
    this.#load.waitMs = Math.min(2 * waitMs, LOAD_MS.longest);
    this.#isLoaded = false;
    this.#send(this.#frame());
  }

  #empty() {
    this.#isLoaded = false;
    this.#command('CLEAR', () => {});
  }

  #command(command: string, onReply: (code: number) => void) {
    this.#connection?.send(`CG ${this.#wiring.channel}-${this.#wiring.layer} ${command}`, (code) => {
      this.#lastContactMs = Date.now();
      onReply(code);
    });
  }

  #fail(problem: string) {
    const { waitMs } = this.#retry;
    this.#problem = problem;
    this.#retry = { atMs: performance.now() + waitMs, waitMs: Math.min(2 * waitMs, RETRY_MS.longest) };
  }
}
