import { session } from 'electron';
import { routeFetch, trustSystemCertificates } from '../../base/network/connections.ts';
import { followSystemProxy } from '../../base/network/proxy.ts';

/** Chromium reads the system's proxy settings, and runs its PAC script. */
export function useSystemNetwork() {
  // Reading the store can be slow, so it is not left until the desk is live.
  trustSystemCertificates();
  routeFetch();
  void followSystemProxy((url) => session.defaultSession.resolveProxy(url).catch(() => 'DIRECT'));
}
