import { EventEmitter } from 'node:events';
import type { Graphic } from '../../../../shared/air.ts';
import { topicLabel } from '../../../../shared/contract/audience.ts';
import type { Call } from '../../../../shared/contract/index.ts';
import type { Services } from '../../../live/services.ts';
import { readScores } from '../../../storage/score-store.ts';
import type { Audiences } from '../audiences.ts';

/** Time alone can change what may be shown, as when an approval goes stale. */
export const FRESH_MS = 500;

export interface Candidate {
  key: number;
  topic: string;
  graphic: Graphic;
  engagement: number;
}

export interface Candidates {
  /** That of the rundown's last post. Its log and its topics are the feed's. */
  matchId?: number;
  /** Best first. */
  posts: Candidate[];
}

/** The posts that viewers may be shown, which the desk alone decides. Any change there empties it at once. */
export class CandidatePool extends EventEmitter<{ stale: [] }> {
  readonly #services: Services;
  readonly #audiences: Audiences;
  readonly #call: Call;
  #candidates?: Promise<Candidates>;
  #keys = new Set<number>();

  constructor(services: Services, audiences: Audiences, call: Call) {
    super();
    this.#services = services;
    this.#audiences = audiences;
    this.#call = call;
    const discard = () => {
      this.#candidates = undefined;
      this.emit('stale');
    };
    services.events.on('change', (topic) => (topic === 'desk' || topic === 'settings') && discard());
    services.events.on('assessed', (keys) => keys.some((key) => this.#keys.has(key)) && discard());
  }

  /** True at the instant that it resolves, so use it before any further wait. */
  async candidates(): Promise<Candidates> {
    for (;;) {
      const reading = (this.#candidates ??= this.#read().finally(() => {
        setTimeout(() => this.#candidates === reading && (this.#candidates = undefined), FRESH_MS).unref();
      }));
      const candidates = await reading;
      if (this.#candidates === reading) return candidates;
    }
  }

  /** Their ids alone, which wait for no topic to be found, so that a panic does not either. */
  async ids(): Promise<string[]> {
    return (await this.#items()).map(({ graphic }) => graphic.post.id);
  }

  /** What the desk lets be shown, of the match that its rundown ends on. */
  async #items() {
    const { items } = await this.#call('desk/showable', {});
    return items.filter(({ matchId }) => matchId === items.at(-1)!.matchId);
  }

  async #read(): Promise<Candidates> {
    const { posts, db } = this.#services;
    const items = await this.#items();
    const matchId = items.at(-1)?.matchId;
    const own = items.flatMap((item) => {
      const key = posts.byId(item.graphic.post.id)?.key;
      return key === undefined ? [] : { key, graphic: item.graphic, engagement: readScores(db, key)?.engagement ?? 0 };
    });
    this.#keys = new Set(own.map(({ key }) => key));
    if (matchId === undefined) return { posts: [] };
    const live = await this.#audiences.board.recent(matchId);
    const placed = own.map((post) => ({ ...post, topic: topicLabel(live.place(post.key) ?? 0) }));
    return { matchId, posts: placed.toSorted((a, b) => b.engagement - a.engagement) };
  }
}
