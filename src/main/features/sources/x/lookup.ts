import { type Post, authorKey } from '../../../../shared/post.ts';
import type { Services } from '../../../live/services.ts';
import { approvedIds } from '../approved.ts';
import { Fault } from '../fault.ts';
import type { FollowUps, Lookup } from '../follow-ups.ts';
import type { XApi } from './api.ts';
import { isKnownToX } from './ids.ts';
import type { Meter } from './meter.ts';
import { NEEDS, type Need, type Repeats } from './repeats.ts';
import { lossesIn, postRecordsOf, readReply } from './reply.ts';

/** X's stream carries no deletes, so only a lookup can tell that a post is gone. */
export class XLookup implements Lookup {
  readonly batch = 100;
  readonly #services: Services;
  readonly #api: XApi;
  readonly #meter: Meter;
  readonly #repeats: Repeats;
  readonly #followUps: FollowUps;
  #cued: string[] = [];

  constructor(services: Services, api: XApi, meter: Meter, repeats: Repeats, followUps: FollowUps) {
    this.#services = services;
    this.#api = api;
    this.#meter = meter;
    this.#repeats = repeats;
    this.#followUps = followUps;
    services.events.on('cued', (ids) => (this.#cued = ids));
  }

  knows(id: string) {
    return isKnownToX(this.#services, this.#services.posts.byId(id));
  }

  async fetch(stored: Post[], detail: 'whole' | 'counts', signal: AbortSignal): Promise<Post[]> {
    const { inlet, health } = this.#followUps;
    const byId = new Map(stored.map((post) => [post.id, post]));
    const { ids, reply } = await this.#ask([...byId.keys()], detail, signal);
    if (ids.length === 0) return [];
    const { posts, restricted, lost, editedTo, faults } = readReply(reply);
    const present = new Set(postRecordsOf(reply).map(({ id }) => id));
    const losses = lossesIn(reply);
    const missing = ids.filter((id) => !present.has(id));
    // Erasing is for good, so only a loss that X names is taken as a delete.
    const gone = missing.filter((id) => losses.has(id));
    if (present.size + gone.length === 0)
      throw new Fault('http', 'X’s lookup told nothing of the posts. Trying again.');
    if (gone.length < missing.length) health.notice('X’s lookup left some posts out. They will be checked again.');
    const edits = [...editedTo].map(([id, latestId]) => ({ latestId, matchIds: this.#matchesWith(id) }));
    const hidden = gone.flatMap((id) => {
      const author = losses.get(id) === 'not-authorized-for-resource' && authorKey(byId.get(id)!);
      return author ? this.#services.posts.idsBy(author) : [];
    });
    inlet.erase([...gone, ...hidden, ...restricted, ...lost, ...editedTo.keys()]);
    await this.#fetchEdits(edits, signal);
    if (faults.length > 0 && posts.length === 0)
      throw new Fault('http', `X sent a post that could not be read: ${faults[0]}.`);
    // X sometimes leaves the author out, which is no change of name.
    return posts.map((post) => (post.author?.handle ? post : { ...post, author: byId.get(post.id)?.author }));
  }

  /** An edit is a new post, which needs its own approval. */
  async #fetchEdits(edits: { latestId: string; matchIds: number[] }[], signal: AbortSignal) {
    const unknown = edits.filter(({ latestId }) => !this.#services.posts.byId(latestId));
    if (unknown.length === 0) return;
    const { reply } = await this.#ask(
      unknown.map(({ latestId }) => latestId),
      'whole',
      signal,
    );
    for (const post of readReply(reply).posts) {
      this.#followUps.receive([post], unknown.find(({ latestId }) => latestId === post.id)?.matchIds ?? []);
    }
  }

  /** Asks for as many as can be afforded, the most pressing first. Those paid for today should be free, even at the cap. */
  async #ask(wanted: string[], detail: 'whole' | 'counts', signal: AbortSignal) {
    const each = this.#meter.worstCost(detail);
    const affordable = Math.floor(this.#meter.room(detail === 'whole' ? 'recheck' : 'intake') / each);
    const needOf = this.#needs(detail);
    const inOrder = NEEDS.flatMap((need) => wanted.filter((id) => needOf(id) === need));
    const { free = [], billed = [] } = Object.groupBy(inOrder, (id) =>
      this.#meter.isPaidToday(id) || this.#meter.assumedFor(id) >= each ? 'free' : 'billed',
    );
    const bought = billed.slice(0, affordable);
    const repeated = free.filter((id, place) => place < this.#repeats.allowance(needOf(id)));
    const ids = [...repeated, ...bought];
    const stopped = detail === 'whole' ? 'Checks for deleted posts have stopped' : 'Fetching likes has stopped';
    if (free.length + bought.length === 0) throw this.#meter.capped(stopped);
    const isPartial = bought.length < billed.length;
    if (detail === 'whole')
      this.#followUps.health.problem(
        'unchecked',
        isPartial ? this.#meter.capped('Some checks for deleted posts have stopped').message : undefined,
      );
    if (ids.length === 0) return { ids, reply: {} };
    const call = () => this.#api.posts('/2/tweets', { ids: ids.join() }, detail, signal);
    const mostCosts = Object.fromEntries(ids.map((id) => [id, bought.includes(id) ? each : 0]));
    return { ids, reply: await this.#meter.pay(mostCosts, call) };
  }

  #needs(detail: 'whole' | 'counts'): (id: string) => Need {
    if (detail === 'counts') return () => 'queued';
    const approved = new Set(approvedIds(this.#services));
    return (id) => (this.#cued.includes(id) ? 'cued' : approved.has(id) ? 'approved' : 'queued');
  }

  #matchesWith(id: string) {
    const { posts, matches } = this.#services;
    const stored = posts.byId(id);
    return stored ? matches.idsWith(stored.key).filter((matchId) => matches.get(matchId).kind !== 'replay') : [];
  }
}
