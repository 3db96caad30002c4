import { type LogSummary, topicLabel } from '../../../../shared/contract/audience.ts';
import { giveWay, mapPaced } from '../../../base/pacing.ts';
import type { Services } from '../../../live/services.ts';
import { attempt, excerpt } from '../../../posts/values.ts';
import type { TopicBoard } from '../topics/topic-board.ts';
import { type WrittenEvent, rowOfRecord, rowReader } from './log-row.ts';
import type { LogStore, StoredEvent } from './log-store.ts';
import { readLog } from './read-log.ts';

const EVENTS_AT_ONCE = 500;
const WARNINGS_KEPT = 10;

/** Adds a file or some rows to a match's log. An event with no topic takes its post's topic in the match. */
export async function addToLog(
  { posts, matches }: Services,
  { store, board }: { store: LogStore; board: TopicBoard },
  matchId: number,
  source: { path: string } | { rows: unknown[] },
): Promise<LogSummary> {
  matches.get(matchId);
  const summary: LogSummary = { added: 0, duplicates: 0, skipped: 0, warnings: [] };
  const onWarning = (message: string) => {
    if (summary.warnings.length < WARNINGS_KEPT && !summary.warnings.includes(message)) summary.warnings.push(message);
  };
  const onSkip = (message: string) => (summary.skipped++, onWarning(`Skipped ${message}`));

  async function add(written: WrittenEvent[]) {
    const live = written.some(({ topic }) => !topic) ? await board.recent(matchId) : undefined;
    const events = written.flatMap((event): StoredEvent | [] => {
      if (event.topic) return { ...event, topic: event.topic };
      const key = posts.byId(event.post!)?.key;
      if (key !== undefined && matches.idsWith(key).includes(matchId))
        return { ...event, topic: topicLabel(live!.place(key) ?? 0) };
      onSkip(`an event with no topic, whose post ${excerpt(event.post)} is not in this match`);
      return [];
    });
    const added = store.add(matchId, events);
    summary.added += added;
    summary.duplicates += events.length - added;
  }

  async function* rowEvents(rows: unknown[]) {
    const read = rowReader({ onWarning });
    const events = await mapPaced(rows.entries(), ([index, row]) =>
      attempt(
        () => read(rowOfRecord(row)),
        ({ message }) => onSkip(`row ${index + 1}: ${message}`),
      ),
    );
    yield events.flatMap((own) => own ?? []);
  }

  for await (const batch of 'path' in source ? readLog(source.path, { onSkip, onWarning }) : rowEvents(source.rows)) {
    for (let from = 0; from < batch.length; from += EVENTS_AT_ONCE) {
      await giveWay();
      await add(batch.slice(from, from + EVENTS_AT_ONCE));
    }
  }
  return summary;
}
