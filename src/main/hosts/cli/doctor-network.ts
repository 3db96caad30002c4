import type { SourceSettings } from '../../../shared/contract/sources.ts';
import { ADDRESSES } from '../../../shared/source-list.ts';
import { connectionFailure } from '../../base/network/failure.ts';
import { HUB, proxyFor, webOrigin } from '../../base/network/proxy.ts';
import { peekStoredValue } from '../../storage/stored-value.ts';

const PATIENCE_S = 8;

/** Any answer shows that the way is open. No key is sent. */
async function reach(origin: string) {
  const signal = AbortSignal.timeout(PATIENCE_S * 1000);
  let way = origin;
  try {
    const proxy = await proxyFor(origin);
    way += proxy ? `, through ${new URL(proxy).host}` : ', directly';
    await fetch(origin, { method: 'HEAD', redirect: 'manual', signal });
    return { ok: true, detail: way };
  } catch (error) {
    const reason = signal.aborted ? `no answer in ${PATIENCE_S} s` : connectionFailure(error).reason;
    return { ok: false, detail: `${way}: ${reason}` };
  }
}

/** Tries the host of every source, and the hub. */
export function reachHosts(database: string) {
  const settings = peekStoredValue<SourceSettings>(database, 'sources');
  const origins = ADDRESSES.map(({ name, standard }) => webOrigin(settings[name] ?? standard));
  return Promise.all([...new Set([...origins, HUB])].map(reach));
}
