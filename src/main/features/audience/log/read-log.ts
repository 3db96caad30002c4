import { InputError } from '../../../base/errors.ts';
import { createOpener, type Opener, type SizedMember } from '../../../posts/containers/members.ts';
import type { OpenText } from '../../../posts/containers/open-text.ts';
import { FileError, type Listeners, fileReport } from '../../../posts/file-report.ts';
import { splitJson } from '../../../posts/json/split-json.ts';
import { pastLimit } from '../../../posts/limits.ts';
import type { ReadContext } from '../../../posts/read-context.ts';
import { openFile } from '../../../posts/read-posts.ts';
import { parseExactJson } from '../../../posts/records.ts';
import { attempt } from '../../../posts/values.ts';
import { type WrittenEvent, rowOfRecord, rowReader } from './log-row.ts';
import { tableEvents } from './log-table.ts';
import { MOST_EVENTS } from './log.ts';

async function* jsonEvents(file: OpenText, reading: ReadContext) {
  const read = rowReader({ onWarning: reading.warn });
  for await (const pieces of splitJson(file.text())) {
    yield pieces.flatMap(({ json, line }) => {
      const onFault = ({ message }: InputError) => reading.skip(`line ${line}`, message);
      return attempt(() => read(rowOfRecord(json && parseExactJson(json))), onFault) ?? [];
    });
  }
}

async function* fileEvents(
  source: SizedMember | SizedMember[],
  opener: Opener,
  reading: ReadContext,
): AsyncGenerator<WrittenEvent[]> {
  if (Array.isArray(source)) {
    for (const member of source) yield* fileEvents(member, opener, reading);
    return;
  }
  const { log, json, tables, members } = await openFile(source, opener, reading);
  if (log) throw new InputError('this is a chat, not a log of who reacted to which post');
  if (members) yield* fileEvents(members, opener, reading);
  else yield* json ? jsonEvents(json, reading) : tableEvents(tables, reading);
}

/** Streams a log from a table, a workbook or JSON, packed or not. Bad rows go to `onSkip`; with no good one, it throws. */
export async function* readLog(path: string, listeners: Listeners = {}): AsyncGenerator<WrittenEvent[]> {
  const opener = createOpener();
  const report = fileReport(path, listeners);
  let [total, skipped] = [0, 0];
  const reading: ReadContext = {
    ...report.reading,
    skip: (place, cause) => (skipped++, report.reading.skip(place, cause)),
  };
  try {
    for await (const events of fileEvents(await opener.at(path), opener, reading)) {
      report.count(events.length);
      if ((total += events.length) > MOST_EVENTS) throw new InputError(pastLimit('the log', MOST_EVENTS, 'events'));
      yield events;
    }
    if (total + skipped === 0) throw new InputError('the log has no rows');
    report.finish();
  } catch (error) {
    throw FileError.from(path, error);
  } finally {
    opener.close();
  }
}
