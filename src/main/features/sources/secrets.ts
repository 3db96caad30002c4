import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Key, type SourcesOverview } from '../../../shared/contract/sources.ts';
import { type KeyName, SOURCES } from '../../../shared/source-list.ts';
import { RefusedError } from '../../base/errors.ts';
import type { Services } from '../../live/services.ts';
import { Fault } from './fault.ts';

/** The keys of paid services. They stay out of the database, and reach the disk only encrypted by the keychain. */
export class Secrets {
  readonly #owner: Pick<Services, 'home' | 'keychain'>;
  readonly #inMemory = new Map<KeyName, string>();

  constructor(owner: Pick<Services, 'home' | 'keychain'>) {
    this.#owner = owner;
  }

  get hasKeychain() {
    return this.#owner.keychain !== undefined;
  }

  placeOf(name: KeyName): SourcesOverview['keys'][KeyName] {
    if (process.env[SOURCES[name].key.variable]) return 'environment';
    if (this.hasKeychain && existsSync(this.#fileOf(name))) return 'keychain';
    return this.#inMemory.has(name) ? 'memory' : 'none';
  }

  /** Throws what the user must do, if there is no key to use. */
  get(name: KeyName): string {
    const { label, variable } = SOURCES[name].key;
    const place = this.placeOf(name);
    if (place === 'none') throw new Fault('blocked', `Enter your ${label} under Sources, or set ${variable}.`);
    if (place === 'environment') {
      const key = Key.safeParse(process.env[variable]).data;
      if (key) return key;
      throw new Fault('blocked', `${variable} is not a key: it has spaces or accents. Correct it and restart.`);
    }
    try {
      const key = this.#inMemory.get(name) ?? this.#owner.keychain!.decrypt(readFileSync(this.#fileOf(name)));
      this.#inMemory.set(name, key);
      return key;
    } catch {
      throw new Fault('blocked', `The keychain could not unlock your ${label}. Enter it again.`);
    }
  }

  set(name: KeyName, key: string | null) {
    if (this.placeOf(name) === 'environment') {
      throw new RefusedError(`${SOURCES[name].key.variable} is set, and is used in place of any other key.`);
    }
    const { keychain } = this.#owner;
    if (key === null) {
      rmSync(this.#fileOf(name), { force: true });
      return void this.#inMemory.delete(name);
    }
    if (keychain) writeFileSync(this.#fileOf(name), keychain.encrypt(key), { mode: 0o600, flush: true });
    this.#inMemory.set(name, key);
  }

  #fileOf(name: KeyName) {
    return join(this.#owner.home, SOURCES[name].key.file);
  }
}
