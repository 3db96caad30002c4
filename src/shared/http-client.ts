import type { Call } from './contract/index.ts';

export type Send = (
  url: string,
  request: { method: string; headers: Record<string, string>; body: string },
) => Promise<Response>;

interface Options {
  /** Makes the error for a refusal. */
  refuse?: (message: string, status: number) => Error;
  send?: Send;
  /** The caller's name, for the as-run log. */
  desk?: string;
  /** Gives the caller an undo of its own, even where another has its name. */
  session?: string;
}

export function httpClient(origin: string, token: string, options: Options = {}): Call {
  const { refuse = (message) => new Error(message), send = fetch, desk, session } = options;
  return async (name, input) => {
    const response = await send(`${origin}/v1/${name}`, {
      method: 'POST',
      headers: {
        Authorization: `Bearer ${token}`,
        'Content-Type': 'application/json',
        ...(desk && { 'Touchline-Desk': encodeURIComponent(desk) }),
        ...(session && { 'Touchline-Session': session }),
      },
      body: JSON.stringify(input),
    });
    const body = await response.json();
    if (!response.ok) throw refuse(body.error, response.status);
    return body;
  };
}
