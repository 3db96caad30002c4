import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { connectAndServe } from '../../src/main/hosts/connect.ts';
import { Database } from '../../src/main/storage/database.ts';
import { StoredValue } from '../../src/main/storage/stored-value.ts';
import { jsonLines, tempFile, tempFolder } from './files.ts';

export const KICKOFF = '2021-11-27T12:30:00.000Z';
export const MATCH = { home: 'Arsenal', away: 'Newcastle United', kickoff: KICKOFF };

export const atMinute = (minute) => new Date(Date.parse(KICKOFF) + minute * 60_000).toISOString();

/** Scoring the demo match would be most of a short test's work. */
export function homeWithoutDemo() {
  const home = tempFolder();
  const db = new Database(join(home, 'touchline.sqlite'));
  new StoredValue(db, 'first-start', {}).update({ demoAdded: true });
  db.close();
  return home;
}

/** A real core on a data folder and a free port, until the test ends. An empty folder gets the demo match. */
export async function startCore(home = homeWithoutDemo()) {
  const connection = await connectAndServe(home, { port: 0, tell: () => {} });
  let closing;
  const close = () => (closing ??= connection.close());
  onTestFinished(close);
  return { ...connection, close, home, services: connection.core?.services };
}

export const startDemo = () => startCore(tempFolder());

/** An invented post, ten minutes into `MATCH`, by an author of its own. */
export const post = (id, text, fields = {}) => ({
  id: String(id),
  text,
  createdAt: atMinute(10),
  author: { handle: `fan_${id}`, name: `Fan ${id}` },
  ...fields,
});

/** Imports posts into `MATCH`, and returns its id once they are in its queues. */
export async function importPosts({ call }, posts) {
  const { matchId } = await call('import', { paths: [tempFile('posts.jsonl', jsonLines(posts))], match: MATCH });
  return matchId;
}
