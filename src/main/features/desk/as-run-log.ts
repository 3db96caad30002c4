import type { Mode } from '../../../shared/air.ts';
import { asRunWords } from '../../../shared/as-run-words.ts';
import type { AsRunEntry, AsRunFilter } from '../../../shared/contract/as-run.ts';
import { giveWay, mapPaced } from '../../base/pacing.ts';
import { BYTE_ORDER_MARK, csvLine } from '../../posts/safe-csv.ts';
import { airHash } from '../../storage/post-store.ts';
import type { Stores } from '../../storage/stores.ts';
import type { Happening } from './rules/happenings.ts';

export type LogLine = Happening & { atMs: number; by: string; outputs: string };

type Row = Omit<AsRunEntry, 'at' | 'handle' | 'text'> & { atMs: number };

const SELECT = `SELECT id, at_ms AS atMs, mode, action, who AS by, post_id AS postId, hash, outputs, detail FROM as_run`;
const PAGE = 250;
const DECISIONS = new Set(['approve', 'release', 'withdraw', 'segment', 'carousel', 'watch', 'refer', 'answer']);
const COLUMNS = ['at', 'mode', 'action', 'by', 'postId', 'hash', 'outputs', 'detail', 'handle', 'text'] as const;

/** Who put what on which output, and when. It holds no post's words, so it outlives their erasure. */
export class AsRunLog {
  readonly #stores: Stores;

  constructor(stores: Stores) {
    this.#stores = stores;
  }

  append({ atMs, mode, action, by, post, tier = 0, outputs, detail = '' }: LogLine) {
    this.#stores.db.run(
      'INSERT INTO as_run VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?)',
      [atMs, mode, action, by],
      [post?.postId ?? '', post?.hash ?? '', tier, outputs, detail],
    );
  }

  /** After a crash the log ends with a post still on air, although the outputs blanked themselves. */
  closeOpenTake() {
    const last = this.#stores.db.get<Row>(`${SELECT} WHERE action IN ('take', 'off') ORDER BY id DESC LIMIT 1`);
    if (last?.action !== 'take') return;
    const detail = 'Touchline stopped while it was on air, at some time before this restart.';
    this.append({ ...last, action: 'off', post: last, by: 'Touchline', atMs: Date.now(), detail });
  }

  /** By post id, the last time of each of the latest live takes. */
  liveTakes(limit: number): Map<string, number> {
    const rows = this.#stores.db.all<{ postId: string; atMs: number }>(
      "SELECT post_id AS postId, at_ms AS atMs FROM as_run WHERE action = 'take' AND mode = 'live' AND post_id != '' ORDER BY id DESC LIMIT ?",
      limit,
    );
    return new Map(rows.toReversed().map(({ postId, atMs }) => [postId, atMs]));
  }

  languageSince(mode: Mode, sinceMs: number): number {
    const sql = "SELECT count(*) FROM as_run WHERE action = 'take' AND tier > 0 AND at_ms > ? AND mode = ?";
    return this.#stores.db.column<number>(sql, sinceMs, mode)[0]!;
  }

  /** Latest first. */
  async read({ search, mode, airOnly, timeZone }: AsRunFilter, limit = Infinity) {
    const words = search.toLowerCase().split(/\s+/).filter(Boolean);
    const wordsOf = asRunWords(timeZone);
    const lineOf = (entry: AsRunEntry) => [...COLUMNS.map((column) => entry[column]), ...Object.values(wordsOf(entry))];
    const isWanted = (entry: AsRunEntry) => {
      const line = words.length > 0 ? lineOf(entry).join(' ').toLowerCase() : '';
      const isShown = (!mode || entry.mode === mode) && !(airOnly && DECISIONS.has(entry.action));
      return isShown && words.every((word) => line.includes(word));
    };
    const entries: AsRunEntry[] = [];
    for (let below: number | undefined = Number.MAX_SAFE_INTEGER; below && entries.length <= limit; await giveWay()) {
      const rows: Row[] = this.#stores.db.all(`${SELECT} WHERE id < ? ORDER BY id DESC LIMIT ${PAGE}`, below);
      entries.push(...rows.map((row) => this.#entry(row)).filter(isWanted));
      below = rows.at(-1)?.id;
    }
    return { entries: entries.slice(0, limit), hasMore: entries.length > limit };
  }

  async csv(filter: AsRunFilter): Promise<string> {
    const { entries } = await this.read(filter);
    const lines = await mapPaced(entries.toReversed(), (entry) => csvLine(COLUMNS.map((column) => entry[column])));
    return BYTE_ORDER_MARK + csvLine(COLUMNS) + lines.join('');
  }

  #entry({ atMs, ...row }: Row): AsRunEntry {
    const stored = this.#stores.posts.byId(row.postId)?.post;
    const post = stored && airHash(stored) === row.hash ? stored : undefined;
    const handle = post?.author?.handle ? `@${post.author.handle}` : '';
    return { ...row, at: new Date(atMs).toISOString(), handle, text: post?.text ?? '' };
  }
}
