import { hash } from 'node:crypto';
import { unwatchFile, watchFile } from 'node:fs';
import type { EncoderStatus } from '../../../shared/encoder-status.ts';
import { userPath } from '../../base/paths.ts';
import { EncoderPool } from '../../ml/encoder/encoder-pool.ts';
import { encoderEnvironment } from '../../ml/encoder/environment.ts';
import { Scorer } from '../../ranking/scorer.ts';
import { activeModelsFile, loadModels } from '../../stages/active-models.ts';
import type { Models } from '../../stages/models.ts';
import { WatchTopics } from '../../stages/risks/watch-topics.ts';
import { isRiskyName } from '../../stages/terms/risky-name.ts';
import { TermList } from '../../stages/terms/term-list.ts';
import type { Stores } from '../../storage/stores.ts';

const digestOf = (setting: unknown) => hash('sha256', JSON.stringify(setting)).slice(0, 6);

/** The active models, the user's term list and the encoder, kept in step with the settings. */
export class Engine {
  scorer!: Scorer;
  /** Names the models, term list and watch topics, and is stored with each score that they make. */
  id = '';
  readonly #stores: Stores;
  #models: Models;
  #pool?: EncoderPool;
  #poolChoice = '';

  constructor(stores: Stores) {
    this.#stores = stores;
    this.#models = loadModels(stores.home);
    // Loads the pronunciations now, or a panic could wait for them behind the first post.
    isRiskyName({ name: 'First Post' });
    this.#followSettings();
    stores.events.on('settings', () => this.#followSettings());
    watchFile(activeModelsFile(stores.home), { interval: 1000, persistent: false }, this.reloadModels);
  }

  get encoderStatus(): EncoderStatus {
    return this.#pool?.status ?? { state: 'loading' };
  }

  /** Waits for it to load. Gives nothing if it cannot load, and the fast lane then serves alone. */
  async encoder(): Promise<EncoderPool | undefined> {
    const pool = this.#startPool();
    const available = await pool.available;
    if (pool !== this.#pool) return this.encoder();
    return available ? pool : undefined;
  }

  /** Whether a stored score's `model` names the active models, whatever its term list. */
  hasSameModels(id: string): boolean {
    return id.startsWith(`${this.#models.id}/`);
  }

  /** Whether there are watch topics that a stored score with this `model` was not checked against. */
  hasNewTopics(id: string): boolean {
    return !this.scorer.watchTopics.isEmpty && id.split('/')[2] !== this.id.split('/')[2];
  }

  restartEncoder() {
    if (!this.#pool) return;
    this.#pool.close();
    this.#pool = undefined;
    this.#startPool();
    this.#stores.events.notify('status');
  }

  readonly reloadModels = () => {
    const { home, background, events } = this.#stores;
    try {
      this.#models = loadModels(home);
      background.report('Loading the models');
    } catch (error) {
      return background.report('Loading the models', error);
    }
    events.emit('settings');
    events.notify('settings');
  };

  close() {
    unwatchFile(activeModelsFile(this.#stores.home), this.reloadModels);
    this.#pool?.close();
  }

  get #encoderChoice() {
    const { encoderFolder, provider } = this.#stores.settings.value;
    const environment = encoderEnvironment();
    return {
      source: this.#models.encoder,
      folder: encoderFolder ? userPath(encoderFolder) : environment.folder,
      provider: provider === 'auto' ? environment.provider : provider,
    };
  }

  #startPool(): EncoderPool {
    const { background, events } = this.#stores;
    background.signal.throwIfAborted();
    return (this.#pool ??= new EncoderPool({ ...this.#encoderChoice, onStatus: () => events.notify('status') }));
  }

  #followSettings() {
    const { settings, posts } = this.#stores;
    const { terms, watchTopics } = settings.value;
    const choice = JSON.stringify(this.#encoderChoice);
    if (choice !== this.#poolChoice) this.restartEncoder();
    this.#poolChoice = choice;
    const id = [this.#models.id, digestOf(terms), digestOf(watchTopics)].join('/');
    // Compare the models too: an outdated model and its shipped stand-in have the same id.
    if (id === this.id && this.scorer.models === this.#models) return;
    this.id = id;
    this.scorer = new Scorer({
      models: this.#models,
      terms: new TermList(terms),
      watchTopics: new WatchTopics(watchTopics),
      recordOf: (post) => posts.recordOf(post),
    });
  }
}
