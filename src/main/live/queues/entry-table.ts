import type { Risk } from '../../../shared/risks.ts';
import { inParts } from '../../base/long-lists.ts';
import type { Entry } from '../../storage/entries.ts';

const ROWS_A_PAGE = 512;
/** Rows are found through small blocks of keys, since a map of a million stops the core each time that it grows. */
const KEYS_A_BLOCK = 1024;
const [INTEGERS, REALS] = [6, 7];
const FLAG = { present: 1, media: 2, fullLane: 4 };
const SIDES = [undefined, 'home', 'away'] as const;

type Findings = Pick<Entry, 'risks' | 'watched'>;

const NO_RISKS: Risk[] = [];

const blankEntry = (): Entry => ({
  key: 0,
  timeMs: NaN,
  id: '',
  author: undefined,
  hasMedia: false,
  holds: 0,
  side: undefined,
  relevanceScore: NaN,
  duplicateGroup: 0,
  lane: 'fast',
  toxicity: NaN,
  hate: NaN,
  tier: 0,
  sentiment: NaN,
  risks: NO_RISKS,
  watched: undefined,
  worth: NaN,
  engagement: NaN,
});

class Page {
  integers = new Uint32Array(ROWS_A_PAGE * INTEGERS);
  reals = new Float64Array(ROWS_A_PAGE * REALS);
  ids: string[] = [];
  authors: (string | undefined)[] = [];
  findings: (Findings | undefined)[] = [];

  copy(): Page {
    const page = new Page();
    page.integers.set(this.integers);
    page.reals.set(this.reals);
    [page.ids, page.authors, page.findings] = [this.ids.slice(), this.authors.slice(), this.findings.slice()];
    return page;
  }

  has(at: number) {
    return this.integers[at * INTEGERS] !== 0;
  }

  clear(at: number) {
    this.integers[at * INTEGERS] = 0;
    this.authors[at] = this.findings[at] = undefined;
  }

  write(at: number, entry: Entry) {
    const { key, holds, duplicateGroup, tier, timeMs, toxicity, hate, sentiment, worth, engagement } = entry;
    const { risks, watched } = entry;
    const flags = FLAG.present | (entry.hasMedia ? FLAG.media : 0) | (entry.lane === 'full' ? FLAG.fullLane : 0);
    this.integers.set([flags, key, holds, duplicateGroup, tier, SIDES.indexOf(entry.side)], at * INTEGERS);
    this.reals.set([timeMs, toxicity, hate, sentiment, worth, engagement, entry.relevanceScore], at * REALS);
    this.ids[at] = entry.id;
    this.authors[at] = entry.author;
    this.findings[at] = risks.length > 0 || watched ? { risks, watched } : undefined;
  }

  read(at: number, entry = blankEntry()): Entry {
    const { integers, reals } = this;
    const i = at * INTEGERS;
    const r = at * REALS;
    const findings = this.findings[at];
    entry.hasMedia = (integers[i]! & FLAG.media) !== 0;
    entry.lane = integers[i]! & FLAG.fullLane ? 'full' : 'fast';
    entry.key = integers[i + 1]!;
    entry.holds = integers[i + 2]!;
    entry.duplicateGroup = integers[i + 3]!;
    entry.tier = integers[i + 4]!;
    entry.side = SIDES[integers[i + 5]!];
    entry.timeMs = reals[r]!;
    entry.toxicity = reals[r + 1]!;
    entry.hate = reals[r + 2]!;
    entry.sentiment = reals[r + 3]!;
    entry.worth = reals[r + 4]!;
    entry.engagement = reals[r + 5]!;
    entry.relevanceScore = reals[r + 6]!;
    entry.id = this.ids[at]!;
    entry.author = this.authors[at];
    entry.risks = findings?.risks ?? NO_RISKS;
    entry.watched = findings?.watched;
    return entry;
  }
}

/** A table as it stood at one time, so that a reader may give way while posts arrive and are rescored. */
export class Snapshot {
  readonly rows: number;
  readonly #pages: readonly Page[];

  constructor(pages: readonly Page[], rows: number) {
    this.#pages = pages;
    this.rows = rows;
  }

  entryAt(row: number): Entry {
    return this.#pageOf(row).read(row % ROWS_A_PAGE);
  }

  idAt(row: number): string {
    return this.#pageOf(row).ids[row % ROWS_A_PAGE]!;
  }

  groupAt(row: number): number {
    return this.#pageOf(row).integers[(row % ROWS_A_PAGE) * INTEGERS + 3]!;
  }

  /** Every visit gets the same object, refilled, so a visitor must not keep it. */
  scan(visit: (entry: Entry, row: number) => void): Promise<void> {
    const entry = blankEntry();
    const visitPage = (from: number, to: number) => {
      const page = this.#pageOf(from);
      for (let at = 0; at < to - from; at++) if (page.has(at)) visit(page.read(at, entry), from + at);
    };
    return inParts(this.rows, visitPage, ROWS_A_PAGE);
  }

  #pageOf(row: number) {
    return this.#pages[Math.floor(row / ROWS_A_PAGE)]!;
  }
}

/** Entries by key, packed in typed arrays. As objects they take over twice the memory, and are far slower to scan. */
export class EntryTable {
  size = 0;
  readonly #pages: Page[] = [];
  /** The pages that no snapshot has. Any other is copied before it is changed. */
  readonly #unshared = new Set<Page>();
  /** Each key's row, plus one. A removed entry keeps its row, for when it comes back. */
  readonly #blocks = new Map<number, Uint32Array>();
  #rows = 0;

  get(key: number): Entry | undefined {
    const row = this.#rowOf(key);
    const page = this.#pages[Math.floor(row / ROWS_A_PAGE)];
    return page?.has(row % ROWS_A_PAGE) ? page.read(row % ROWS_A_PAGE) : undefined;
  }

  set(entry: Entry) {
    const known = this.#rowOf(entry.key);
    const row = known < 0 ? this.#addRow(entry.key) : known;
    const page = this.#pageToChange(row);
    if (!page.has(row % ROWS_A_PAGE)) this.size++;
    page.write(row % ROWS_A_PAGE, entry);
  }

  delete(key: number) {
    if (!this.get(key)) return;
    const row = this.#rowOf(key);
    this.#pageToChange(row).clear(row % ROWS_A_PAGE);
    this.size--;
  }

  snapshot(): Snapshot {
    this.#unshared.clear();
    return new Snapshot(this.#pages.slice(), this.#rows);
  }

  /** -1 if it has none. */
  #rowOf(key: number) {
    return (this.#blocks.get(Math.floor(key / KEYS_A_BLOCK))?.[key % KEYS_A_BLOCK] ?? 0) - 1;
  }

  #addRow(key: number) {
    const number = Math.floor(key / KEYS_A_BLOCK);
    if (!this.#blocks.has(number)) this.#blocks.set(number, new Uint32Array(KEYS_A_BLOCK));
    this.#blocks.get(number)![key % KEYS_A_BLOCK] = ++this.#rows;
    return this.#rows - 1;
  }

  #pageToChange(row: number): Page {
    const number = Math.floor(row / ROWS_A_PAGE);
    const page = this.#pages[number];
    if (page && this.#unshared.has(page)) return page;
    const own = (this.#pages[number] = page?.copy() ?? new Page());
    this.#unshared.add(own);
    return own;
  }
}
