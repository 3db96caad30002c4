import { basename } from 'node:path';
import { type LogImport, type LogSummary, topicLabel } from '../../../shared/contract/audience.ts';
import { InputError } from '../../base/errors.ts';
import { giveWay, mapPaced } from '../../base/pacing.ts';
import type { Services } from '../../live/services.ts';
import { attempt, excerpt } from '../../posts/values.ts';
import type { Audiences } from './audiences.ts';
import { type WrittenEvent, rowOfRecord, rowReader } from './log/log-row.ts';
import { NOT_IMPORTED, type StoredEvent } from './log/log-store.ts';
import { readLog } from './log/read-log.ts';

const EVENTS_AT_ONCE = 500;
const WARNINGS_KEPT = 10;

type Batches = AsyncIterable<WrittenEvent[]> | WrittenEvent[][];
type LogFile = Omit<LogImport, 'id' | 'importedMs'>;

/** A file that has grown or been corrected. One that an app overwrites with its next hour is a new log. */
const isSameLog = (a: LogFile, b: LogFile) =>
  a.name === b.name && (a.events === b.events || (a.fromMs < b.toMs && b.fromMs < a.toMs));

/** A log's size and span, and the posts that it names without a topic. */
async function survey(batches: Batches) {
  const found = { events: 0, fromMs: Infinity, toMs: -Infinity, hasTopics: false, postIds: new Set<string>() };
  for await (const batch of batches) {
    await mapPaced(batch, ({ atMs, topic, post }) => {
      found.events++;
      found.fromMs = Math.min(found.fromMs, atMs);
      found.toMs = Math.max(found.toMs, atMs);
      if (topic) found.hasTopics = true;
      else found.postIds.add(post!);
    });
  }
  return found;
}

/** Adds one file, or one request's rows, to a match's log. An event with no topic takes its post's topic. */
export class LogIntake {
  readonly #services: Services;
  readonly #audiences: Audiences;
  readonly #matchId: number;
  readonly #summary: LogSummary = { added: 0, duplicates: 0, skipped: 0, warnings: [] };

  constructor(services: Services, audiences: Audiences, matchId: number) {
    this.#services = services;
    this.#audiences = audiences;
    this.#matchId = services.matches.get(matchId).id;
  }

  async addRows(rows: unknown[]): Promise<LogSummary> {
    const read = rowReader({ onWarning: this.#warn });
    const events = await mapPaced(rows.entries(), ([index, row]) =>
      attempt(
        () => read(rowOfRecord(row)),
        ({ message }) => this.#skip(`row ${index + 1}: ${message}`),
      ),
    );
    const batches = [events.flatMap((own) => own ?? [])];
    await this.#store(batches, await this.#topicsOf((await survey(batches)).postIds), NOT_IMPORTED);
    return this.#summary;
  }

  /** Stores the whole file or none of it. It replaces an earlier import of the same log. */
  async importFile(path: string): Promise<LogSummary> {
    const { imports } = this.#audiences;
    const { postIds, hasTopics, ...span } = await survey(readLog(path));
    const file = { name: basename(path), ...span };
    const topics = await this.#topicsOf(postIds);
    if (!hasTopics && topics.size === 0)
      throw new InputError(`None of the posts that ${file.name} names is in this match. Import them into it first.`);

    const earlier = imports.list(this.#matchId).filter((other) => isSameLog(file, other));
    const importId = imports.create(this.#matchId, file);
    try {
      await this.#store(readLog(path, { onSkip: this.#skip, onWarning: this.#warn }), topics, importId);
    } catch (error) {
      await this.#audiences.removeEvents(this.#matchId, importId);
      throw error;
    }
    for (const { id } of earlier) await this.#audiences.removeEvents(this.#matchId, id);
    return { ...this.#summary, importId, replaced: earlier.length > 0 };
  }

  /** The topic of each of these posts that is in the match, whether or not it is in the queue. */
  async #topicsOf(postIds: Set<string>): Promise<Map<string, string>> {
    const { posts, matches } = this.#services;
    const found = await mapPaced(postIds, (id) => {
      const key = posts.byId(id)?.key;
      return key !== undefined && matches.idsWith(key).includes(this.#matchId) ? [{ id, key }] : [];
    });
    const inMatch = found.flat();
    if (inMatch.length === 0) return new Map();
    const live = await this.#audiences.matchTopics.recent(this.#matchId);
    await live.include(inMatch.map(({ key }) => key));
    return new Map(await mapPaced(inMatch, ({ id, key }) => [id, topicLabel(live.assign(key) ?? 0)] as const));
  }

  async #store(batches: Batches, postTopics: Map<string, string>, source: number) {
    const { store, labels } = this.#audiences;
    const withTopic = (event: WrittenEvent): StoredEvent | [] => {
      const topic = event.topic ?? postTopics.get(event.post!);
      if (topic) return { ...event, topic };
      this.#skip(`an event with no topic, whose post ${excerpt(event.post)} is not in this match`);
      return [];
    };
    for await (const batch of batches) {
      for (let from = 0; from < batch.length; from += EVENTS_AT_ONCE) {
        await giveWay();
        const written = batch.slice(from, from + EVENTS_AT_ONCE);
        const events = written.flatMap(withTopic);
        const added = store.add(this.#matchId, events, source);
        labels.add(this.#matchId, written, source);
        this.#summary.added += added;
        this.#summary.duplicates += events.length - added;
      }
    }
  }

  readonly #warn = (message: string) => {
    const { warnings } = this.#summary;
    if (warnings.length < WARNINGS_KEPT && !warnings.includes(message)) warnings.push(message);
  };

  readonly #skip = (message: string) => {
    this.#summary.skipped++;
    this.#warn(`Skipped ${message}`);
  };
}
