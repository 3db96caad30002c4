// The Bitfocus Companion module. It runs in Companion's own Node, and reaches the desk over HTTP.
import { isDeepStrictEqual } from 'node:util';
import { InstanceBase, InstanceStatus, type SomeCompanionConfigField } from '@companion-module/base';
import { lampOf } from '../shared/tally-lamp.ts';
import { type Command, actionsFor } from './actions.ts';
import { DeskLink, Refusal } from './desk-link.ts';
import { feedbacksFor } from './feedbacks.ts';
import { UntrustedCertificate } from './pinned-send.ts';
import { PRESETS, PRESET_SECTIONS } from './presets.ts';
import type { Schema } from './schema.ts';

const COPY_ADDRESS = 'Copy the console’s address from Touchline’s Settings, under Second desk.';
const COPY_FINGERPRINT = 'For an https address, copy the SHA-256 fingerprint from Second desk.';
/** An old tally would be a false one. */
const OFFLINE = { state: 'offline', mode: '', on_air: '', preview: '', obstacle: '', waiting: 0 } as const;

function problemOf(error: unknown) {
  if (error instanceof UntrustedCertificate) return `The certificate is not trusted. ${COPY_FINGERPRINT}`;
  return error instanceof Refusal ? error.message : 'Touchline does not answer.';
}

export default class Touchline extends InstanceBase<Schema> {
  #link?: DeskLink;
  #variables: Schema['variables'] = { ...OFFLINE, refusal: '' };
  #status?: [InstanceStatus, string?];

  async init(config: Schema['config'], _isFirstInit: boolean, secrets: Schema['secrets']) {
    this.setActionDefinitions(actionsFor((command) => this.#run(command)));
    this.setFeedbackDefinitions(feedbacksFor(() => this.#variables));
    this.setVariableDefinitions({
      state: { name: 'State of the desk' },
      mode: { name: 'Live or rehearsal' },
      on_air: { name: 'Author on air' },
      preview: { name: 'Author in preview' },
      obstacle: { name: 'Why the preview cannot be taken' },
      waiting: { name: 'Approved posts that have not aired' },
      refusal: { name: 'Why the last press failed' },
    });
    this.setVariableValues(this.#variables);
    this.setPresetDefinitions(PRESET_SECTIONS, PRESETS);
    await this.configUpdated(config, secrets);
  }

  getConfigFields(): SomeCompanionConfigField[] {
    return [
      { id: 'address', type: 'secret-text', label: 'Console address', description: COPY_ADDRESS, width: 12 },
      { id: 'fingerprint', type: 'textinput', label: 'Fingerprint', description: COPY_FINGERPRINT, width: 12 },
    ];
  }

  async configUpdated({ fingerprint = '' }: Schema['config'], secrets?: Schema['secrets']) {
    await this.destroy();
    const address = URL.parse(secrets?.address ?? '');
    if (!address?.searchParams.get('token')) return this.#goOffline(InstanceStatus.BadConfig, COPY_ADDRESS);
    this.#goOffline(InstanceStatus.Connecting);
    const wiring = { address, fingerprint, desk: this.label };
    this.#link = new DeskLink(wiring, {
      onTally: (tally) => {
        const { mode, onAir, preview, obstacle, waiting } = tally;
        this.#setStatus(InstanceStatus.Ok);
        this.#show({ state: lampOf(tally), mode, on_air: onAir, preview, obstacle, waiting });
      },
      onLost: (error) =>
        error instanceof Refusal && error.status === 401
          ? this.#goOffline(InstanceStatus.AuthenticationFailure, `The token is wrong. ${COPY_ADDRESS}`)
          : this.#goOffline(InstanceStatus.ConnectionFailure, problemOf(error)),
    });
  }

  async destroy() {
    this.#link?.close();
    this.#link = undefined;
  }

  async #run(command: Command) {
    const refusal = this.#link ? await command(this.#link).then(() => '', problemOf) : COPY_ADDRESS;
    if (refusal) this.log('warn', refusal);
    this.#show({ refusal });
  }

  #goOffline(status: InstanceStatus, message?: string) {
    this.#setStatus(status, message);
    this.#show(OFFLINE);
  }

  #setStatus(...status: [InstanceStatus, string?]) {
    if (!isDeepStrictEqual(status, this.#status)) this.updateStatus(...status);
    this.#status = status;
  }

  #show(changes: Partial<Schema['variables']>) {
    const variables = { ...this.#variables, ...changes };
    if (isDeepStrictEqual(variables, this.#variables)) return;
    this.#variables = variables;
    this.setVariableValues(variables);
    this.checkAllFeedbacks();
  }
}
