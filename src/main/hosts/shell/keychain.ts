import { safeStorage } from 'electron';
import type { Keychain } from '../../live/services.ts';

/** Call it once the app is ready. Linux with no keyring encrypts with a fixed password, which protects nothing. */
export function systemKeychain(): Keychain | undefined {
  if (!safeStorage.isEncryptionAvailable()) return undefined;
  if (process.platform === 'linux' && safeStorage.getSelectedStorageBackend() === 'basic_text') return undefined;
  return { encrypt: (text) => safeStorage.encryptString(text), decrypt: (data) => safeStorage.decryptString(data) };
}
