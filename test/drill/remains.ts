import Sqlite from 'better-sqlite3';
import { databaseFile } from '../../src/main/storage/database.ts';
import { orNothing } from './day.ts';

async function rejectedIn(core, matchId) {
  const { origin, token } = await core.up();
  const response = await fetch(`${origin}/v1/export?matchId=${matchId}&view=rejected&format=jsonl&token=${token}`);
  return (await response.text()).split('\n').flatMap((line) => (line ? JSON.parse(line).id : []));
}

/** What survived. It asks a core that has only the disk to go by, and then stops it and reads its database. */
export async function readRemains(day, core, crowd, home) {
  await core.kill();
  const matchIds = crowd.streams.map(({ matchId }) => matchId);
  const hasPolled = async () => (await orNothing(core.call('sources')))?.health.matchData.state === 'live';
  await day.until(hasPolled, 30_000);
  const shown = {
    desk: await core.call('desk'),
    blocked: (await core.call('desk/blocked')).authors.map(({ label }) => label),
    rejected: new Set((await Promise.all(matchIds.map((id) => rejectedIn(core, id)))).flat()),
    matches: (await core.call('matches')).matches.filter(({ kind }) => kind === 'real'),
  };
  await core.stop();
  const db = new Sqlite(databaseFile(home));
  try {
    const all = (sql) => db.prepare(sql).all();
    return {
      ...shown,
      log: all('SELECT id, mode, action, who, post_id AS postId, hash, detail FROM as_run ORDER BY id'),
      stored: all(`SELECT id, match AS matchId, body ->> 'text' AS text, relevance, lane
        FROM posts LEFT JOIN match_posts USING (key) LEFT JOIN scores USING (key) WHERE body ->> 'network' != 'sample'`),
      damage: [...db.pragma('integrity_check'), ...db.pragma('foreign_key_check')]
        .filter((row) => row.integrity_check !== 'ok')
        .map((row) => JSON.stringify(row)),
    };
  } finally {
    db.close();
  }
}
