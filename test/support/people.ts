import { httpClient } from '../../src/shared/http-client.ts';

const refuse = (message, status) => Object.assign(new Error(message), { status });

/** Makes a link, and gives it with the way to call by it. */
export async function linkFor({ call, access }, role, name = `The ${role}`, options = {}) {
  const link = await call('links/create', { name, role });
  return { ...link, call: httpClient(access.localOrigin, link.token, { refuse, ...options }) };
}

/** As `deskOf`'s decisions, by a link. */
export async function decideAs(link, { services, matchId }, name, postId, more = {}) {
  const { version, decision } = await services.queues.card(matchId, postId);
  return link.call(name, { matchId, postId, version, seen: decision, ...more });
}
