import { once } from 'node:events';
import { type IncomingMessage, request } from 'node:http';
import { text } from 'node:stream/consumers';
import { type Send, httpClient } from '../../../shared/http-client.ts';
import { InputError, RefusedError } from '../../base/errors.ts';
import type { Access } from '../../storage/access.ts';

/** Node's `fetch` gives up on an answer after five minutes, and a large import takes longer. */
const sendAndWait: Send = async (url, { body, ...options }) => {
  const [response] = (await once(request(url, options).end(body), 'response')) as [IncomingMessage];
  return new Response(await text(response), { status: response.statusCode });
};

function refuse(message: string, status: number) {
  if (status === 409) return new RefusedError(message);
  return status < 500 ? new InputError(message) : new Error(message);
}

/** Calls the core that another process runs, with the errors that it would throw in this one. */
export const coreClient = (access: Access) =>
  httpClient(access.localOrigin, access.token, { refuse, send: sendAndWait });
