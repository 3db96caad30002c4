import { X509Certificate } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { createSecureContext } from 'node:tls';
import { messageOf } from '../../base/errors.ts';
import { writeWhole } from '../../base/write-whole.ts';
import { outwardAddresses } from '../../storage/access.ts';

const OWN_NAME = 'Touchline';
const DAY_MS = 86_400_000;
/** Apple's systems trust none that lasts over 825 days. */
const LIFE_DAYS = 820;
const RENEW_DAYS = 30;
const [DNS_NAME, IP_ADDRESS] = [2, 7] as const;

async function makeCertificate() {
  const { generate } = await import('selfsigned');
  const names = ['localhost', hostname(), `${hostname()}.local`].map((value) => ({ type: DNS_NAME, value }));
  const addresses = ['127.0.0.1', ...outwardAddresses()].map((ip) => ({ type: IP_ADDRESS, ip }));
  return generate([{ name: 'commonName', value: OWN_NAME }], {
    keyType: 'ec',
    algorithm: 'sha256',
    notBeforeDate: new Date(Date.now() - DAY_MS),
    notAfterDate: new Date(Date.now() + LIFE_DAYS * DAY_MS),
    extensions: [
      { name: 'basicConstraints', cA: false },
      { name: 'extKeyUsage', serverAuth: true },
      { name: 'subjectAltName', altNames: [...names, ...addresses] },
    ],
  });
}

const isOwnAndExpiring = ({ issuer, validToDate }: X509Certificate) =>
  issuer === `CN=${OWN_NAME}` && validToDate.getTime() < Date.now() + RENEW_DAYS * DAY_MS;

/** The station's certificate, if it has put one in the data folder, or else one that is made and kept there. */
export async function loadCertificate(home: string) {
  const folder = join(home, 'https');
  const [certFile, keyFile] = [join(folder, 'certificate.pem'), join(folder, 'key.pem')];
  try {
    if (existsSync(certFile) ? isOwnAndExpiring(new X509Certificate(readFileSync(certFile))) : !existsSync(keyFile)) {
      const made = await makeCertificate();
      writeWhole(keyFile, made.private, 0o600);
      writeWhole(certFile, made.cert);
    }
    const pair = { cert: readFileSync(certFile), key: readFileSync(keyFile) };
    createSecureContext(pair);
    return { ...pair, fingerprint: new X509Certificate(pair.cert).fingerprint256 };
  } catch (cause) {
    const advice = 'Mend it, or delete that folder and Touchline will make its own.';
    throw new Error(`The certificate in ${folder} cannot be used (${messageOf(cause)}). ${advice}`, { cause });
  }
}
