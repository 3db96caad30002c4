import { type Fields, fields } from '../../../posts/values.ts';
import { Fault, waitUntil } from '../fault.ts';
import { quote, request } from '../request.ts';
import type { SourceContext } from '../source.ts';
import { TIMING } from '../timing.ts';

export const APP_VIEW_BATCH = 25;
/** The AppView refuses a whole call for one malformed address. */
export const POST_URI = /^at:\/\/did:[a-z]+:[\w.:%-]{1,250}\/app\.bsky\.feed\.post\/[\w.:~-]{1,200}$/;
const PROFILES_KEPT = 20_000;

/** Bluesky's public API. What it does not have it leaves out, so each answer is a map by id. */
export class AppView {
  readonly #context: SourceContext;
  readonly #profiles = new Map<unknown, Fields>();

  constructor(context: SourceContext) {
    this.#context = context;
  }

  async posts(uris: string[], signal: AbortSignal) {
    const views = await this.#get('app.bsky.feed.getPosts', 'uris', uris, 'posts', signal);
    return new Map(views.map((view) => [view.uri, view]));
  }

  /** Each author is asked for once, until `forgetProfile`. */
  async profiles(dids: string[], signal: AbortSignal): Promise<ReadonlyMap<unknown, Fields>> {
    if (this.#profiles.size > PROFILES_KEPT) this.#profiles.clear();
    const unknown = [...new Set(dids)].filter((did) => !this.#profiles.has(did));
    const fetched =
      unknown.length > 0 ? await this.#get('app.bsky.actor.getProfiles', 'actors', unknown, 'profiles', signal) : [];
    for (const profile of fetched) this.#profiles.set(profile.did, profile);
    return this.#profiles;
  }

  forgetProfile(did: string) {
    this.#profiles.delete(did);
  }

  async #get(method: string, parameter: string, values: string[], listed: string, signal: AbortSignal) {
    const query = new URLSearchParams(values.map((value) => [parameter, value]));
    const url = `${this.#context.settings.value.appViewUrl}/xrpc/${method}?${query}`;
    const { ok, status, headers, body } = await request("Bluesky's AppView", url, { signal });
    const items = body?.[listed];
    if (ok && Array.isArray(items)) return items.map(fields);
    const waiting = 'New posts are kept, and wait for it.';
    if (status === 429) {
      throw new Fault(
        'rate',
        `Bluesky's AppView is rate-limited. ${waiting}`,
        waitUntil(headers.get('RateLimit-Reset')),
      );
    }
    const answer = `Bluesky's AppView answered ${status}${quote(body?.message)}. ${waiting}`;
    if (ok || status >= 500) throw new Fault('http', answer);
    throw new Fault('http', `${answer} If this goes on, check its address and your proxy.`, TIMING.recheckMs);
  }
}
