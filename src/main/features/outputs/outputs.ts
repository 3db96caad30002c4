import { EventEmitter } from 'node:events';
import { HEARTBEAT_MS, SILENCE_MS } from '../../../shared/air-layout.ts';
import type { Frame, Mode } from '../../../shared/air.ts';
import type { OutputHealth } from '../../../shared/contract/desk.ts';
import { isOpenToHttp } from '../../../shared/contract/settings.ts';
import { startStopwatch } from '../../base/stopwatch.ts';
import type { Services } from '../../live/services.ts';
import { CORE, type Desk } from '../desk/desk.ts';
import { cut } from '../desk/rules/air.ts';
import { lookOf } from '../desk/view.ts';
import { CasparOutput } from './casparcg/caspar-output.ts';
import { Contacts } from './contacts.ts';

/** Sends the desk's state to everything that shows it, and knows which of them are listening. */
export class Outputs extends EventEmitter<{ frame: [] }> {
  readonly contacts = new Contacts();
  readonly #services: Services;
  readonly #desk: Desk;
  #caspar?: { wiring: string; output: CasparOutput };
  /** Runs while the outputs are started. */
  #heartbeat?: NodeJS.Timeout;
  /** The take in the last frame that was sent, and the time since. */
  #sent?: { take: number; elapsedMs: () => number };

  constructor(services: Services, desk: Desk) {
    super();
    this.setMaxListeners(0);
    this.#services = services;
    this.#desk = desk;
    desk.outputsOf = (mode) => this.#namesOf(mode);
    desk.on('change', () => this.#publish());
    services.events.on('settings', () => this.followSettings());
  }

  /** The live outputs and the rehearsal monitor each see only their own mode's takes. */
  frame(mode: Mode): Frame {
    this.cutIfBlanked();
    const { state, settings } = this.#desk;
    const onAir = state.onAir?.item.mode === mode ? state.onAir : undefined;
    const look = lookOf(settings.value);
    return { graphic: onAir?.graphic, take: onAir?.serial, cut: state.cut, look, rehearsal: mode === 'rehearsal' };
  }

  start() {
    this.#heartbeat ??= setInterval(() => this.#beat(), HEARTBEAT_MS).unref();
    this.followSettings();
  }

  /** Outputs blank themselves when the core is silent, as when it is suspended. The post must then stay off. */
  cutIfBlanked() {
    const sent = this.#sent;
    if (!this.#heartbeat || !sent || sent.take !== this.#desk.state.onAir?.serial) return;
    const silentMs = sent.elapsedMs();
    if (silentMs < SILENCE_MS) return;
    const reason = `Touchline was silent for ${Math.round(silentMs / 1000)} s, and the outputs blanked after ${SILENCE_MS / 1000} s.`;
    this.#desk.notify(`Off air. ${reason}`);
    this.#desk.pull(CORE, reason, cut);
    this.#desk.record();
  }

  followSettings() {
    if (!this.#heartbeat) return;
    const { access, settings } = this.#services;
    const { casparcg } = this.#desk.settings.value;
    const openToNetwork = isOpenToHttp(settings.value);
    const wiring = JSON.stringify([casparcg, openToNetwork, access.outputToken]);
    if (wiring !== this.#caspar?.wiring) {
      void this.#caspar?.output.close();
      const source = { access, openToNetwork, frame: () => this.frame('live') };
      this.#caspar = casparcg.enabled ? { wiring, output: new CasparOutput(casparcg, source) } : undefined;
    }
    this.#publish();
  }

  /** CasparCG's template reports for itself, since a reply from the server does not prove a draw. */
  templateSeen(problem?: string) {
    this.#caspar?.output.templateSeen(problem);
  }

  health(): OutputHealth[] {
    return [...(this.#caspar ? [this.#caspar.output.health()] : []), ...this.contacts.health()];
  }

  close() {
    clearInterval(this.#heartbeat);
    this.#heartbeat = undefined;
    return this.#caspar?.output.close();
  }

  /** The heartbeat is the whole frame again, so that no output can be left on an old one. */
  #beat() {
    this.#publish();
    this.#caspar?.output.beat();
  }

  #publish() {
    this.cutIfBlanked();
    const { onAir } = this.#desk.state;
    this.#sent = onAir && { take: onAir.serial, elapsedMs: startStopwatch() };
    this.emit('frame');
    this.#caspar?.output.show();
  }

  #namesOf(mode: Mode): string {
    const listening = this.health().filter(({ kind, ok }) => ok && (kind === 'rehearsal') === (mode === 'rehearsal'));
    return listening.map(({ name }) => name).join('; ') || 'none connected';
  }
}
