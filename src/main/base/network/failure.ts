import { messageOf } from '../errors.ts';

export const PROXY_LOGIN = 'the proxy wants a name and password: give them in HTTPS_PROXY';

const NO_WAY = /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|E(HOST|NET)UNREACH|UND_ERR_CONNECT_TIMEOUT)$/;
const BAD_CERTIFICATE = /CERT|^UNABLE_TO_VERIFY/;
const UNKNOWN_AUTHORITY = /SELF_SIGNED|^UNABLE_TO_(VERIFY|GET_ISSUER)/;

const rootOf = (error: unknown): unknown => (error instanceof Error && error.cause ? rootOf(error.cause) : error);

/** Why a connection failed, in words for whoever runs the network, and whether the request may have arrived. */
export function connectionFailure(error: unknown): { reason: string; maybeSent: boolean } {
  const cause = rootOf(error);
  const { code = '' } = cause as NodeJS.ErrnoException;
  const message = messageOf(cause) || code;
  const proxyStatus = /^Proxy response \((\d+)\)/.exec(message)?.[1];
  const unsent = (reason: string) => ({ reason, maybeSent: false });
  if (proxyStatus === '407') return unsent(PROXY_LOGIN);
  if (proxyStatus) return unsent(`the proxy refused it with ${proxyStatus}`);
  if (UNKNOWN_AUTHORITY.test(code)) return unsent("its certificate's authority is not in the system's store");
  return { reason: message, maybeSent: !NO_WAY.test(code) && !BAD_CERTIFICATE.test(code) };
}
