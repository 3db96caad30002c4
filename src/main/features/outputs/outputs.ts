import { EventEmitter } from 'node:events';
import type { Frame, Mode } from '../../../shared/air.ts';
import type { OutputHealth } from '../../../shared/contract/desk.ts';
import type { Services } from '../../live/services.ts';
import type { Desk } from '../desk/desk.ts';
import { lookOf } from '../desk/view.ts';
import { CasparOutput } from './casparcg/caspar-output.ts';
import { Contacts } from './contacts.ts';

/** Sends the desk's state to everything that shows it, and knows which of them are listening. */
export class Outputs extends EventEmitter<{ frame: [] }> {
  readonly contacts = new Contacts();
  readonly #services: Services;
  readonly #desk: Desk;
  #caspar?: { wiring: string; output: CasparOutput };
  #isStarted = false;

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
    const { state, settings } = this.#desk;
    const onAir = state.onAir?.item.mode === mode ? state.onAir : undefined;
    const look = lookOf(settings.value);
    return { graphic: onAir?.graphic, take: onAir?.serial, cut: state.cut, look, rehearsal: mode === 'rehearsal' };
  }

  start() {
    this.#isStarted = true;
    this.followSettings();
  }

  followSettings() {
    if (!this.#isStarted) return;
    const { access, settings } = this.#services;
    const { casparcg } = this.#desk.settings.value;
    const { openToNetwork } = settings.value;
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
    this.#isStarted = false;
    return this.#caspar?.output.close();
  }

  #publish() {
    this.emit('frame');
    this.#caspar?.output.show();
  }

  #namesOf(mode: Mode): string {
    const listening = this.health().filter(({ kind, ok }) => ok && (kind === 'rehearsal') === (mode === 'rehearsal'));
    return listening.map(({ name }) => name).join('; ') || 'none connected';
  }
}
