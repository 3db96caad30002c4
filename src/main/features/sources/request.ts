import { connectionFailure } from '../../base/network/failure.ts';
import { type Fields, isFields } from '../../posts/values.ts';
import { Fault, LostAnswer } from './fault.ts';
import { TIMING } from './timing.ts';

/** Undefined for anything but a JSON object, such as a proxy's error page. */
export function parseObject(text: string): Fields | undefined {
  try {
    const value: unknown = JSON.parse(text);
    return isFields(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

export function unreachable(service: string, error: unknown): Fault {
  const { reason, maybeSent } = connectionFailure(error);
  return new (maybeSent ? LostAnswer : Fault)(
    'network',
    `The connection to ${service} failed (${reason}). Trying again.`,
  );
}

/** A redirect is never followed, since a key would go with it. */
export const open = (service: string, url: string, init: RequestInit) =>
  fetch(url, { ...init, redirect: 'manual' }).catch((error: unknown) => {
    throw unreachable(service, error);
  });

export interface Reply {
  status: number;
  ok: boolean;
  headers: Headers;
  body: Fields | undefined;
}

export async function replyOf(service: string, response: Response): Promise<Reply> {
  const { status, ok, headers } = response;
  const text = await response.text().catch((error: unknown) => {
    throw unreachable(service, error);
  });
  return { status, ok, headers, body: parseObject(text) };
}

export async function request(service: string, url: string, init: RequestInit & { signal: AbortSignal }) {
  const signal = AbortSignal.any([init.signal, AbortSignal.timeout(TIMING.requestMs)]);
  return replyOf(service, await open(service, url, { ...init, signal }));
}

/** A service's own words, made fit to show: short, and without the key that it may have echoed. */
export function quote(words: unknown, key?: string): string {
  if (typeof words !== 'string' || !words) return '';
  return ` (${(key ? words.replaceAll(key, '…') : words).slice(0, 200)})`;
}
