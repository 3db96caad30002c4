import { once } from 'node:events';
import { type IncomingMessage, request } from 'node:http';
import { isIP } from 'node:net';
import { text } from 'node:stream/consumers';
import { connect } from 'node:tls';
import type { Send } from '../shared/http-client.ts';

export class UntrustedCertificate extends Error {}

/** Settings and browsers set a fingerprint out with spaces or colons. */
const digitsOf = (fingerprint: string) => fingerprint.replace(/[\s:]/g, '').toLowerCase();

/** Over HTTPS, to a server that an authority vouches for or, as for Touchline's own certificate, the fingerprint does. */
export async function sendPinned(fingerprint: string, signal: AbortSignal, ...[url, init]: Parameters<Send>) {
  const { hostname: host, host: Host, port, pathname: path } = new URL(url);
  const servername = isIP(host) ? undefined : host;
  const socket = connect({ host, port: Number(port || 443), servername, rejectUnauthorized: false });
  try {
    // Nothing is written until the certificate has been checked, since the request holds the token.
    await once(socket, 'secureConnect', { signal });
    if (!socket.authorized && digitsOf(socket.getPeerCertificate().fingerprint256) !== digitsOf(fingerprint))
      throw new UntrustedCertificate();
    const headers = { ...init.headers, Host };
    const sent = request({ createConnection: () => socket, method: init.method, path, headers, signal });
    // A later error also ends the response, and is reported from there.
    sent.on('error', () => {});
    const [response] = (await once(sent.end(init.body), 'response')) as [IncomingMessage];
    return new Response(await text(response), { status: response.statusCode });
  } finally {
    socket.destroy();
  }
}
