import Sqlite from 'better-sqlite3';
import { expect, onTestFinished, test } from 'vitest';
import { MIGRATIONS } from '../../../src/main/storage/database.ts';
import { manyMatches } from '../../../src/main/storage/migrations/015-many-matches.ts';

test('sources keep their match, their place in it and their waiting posts', () => {
  const db = new Sqlite(':memory:');
  onTestFinished(() => void db.close());
  db.exec(MIGRATIONS.slice(0, MIGRATIONS.indexOf(manyMatches)).join(';'));
  const ledger = { fixtureId: 7, updatedMs: 5, goals: [{ event: { kind: 'goal', minute: 3 }, withdrawn: true }] };
  const before = {
    'source-assignments': { x: { matchId: 2, untilMs: 9 }, matchData: { matchId: 2 }, youtube: null },
    'match-data': ledger,
    'youtube-place': { videoId: '', chatId: '', pageToken: '' },
  };
  for (const [name, value] of Object.entries(before))
    db.prepare('INSERT INTO settings VALUES (?, ?)').run(name, JSON.stringify(value));
  db.exec(`INSERT INTO matches (id, touched_ms, kind, body) VALUES (2, 0, 'real', '{}');
    INSERT INTO bluesky_waiting VALUES ('at://a', 'did:a', 2, '{}', 10, 1, 20)`);

  db.exec(manyMatches);
  const settings = db.prepare('SELECT name, value FROM settings').raw().all();
  expect(Object.fromEntries(settings.map(([name, value]) => [name, JSON.parse(value)]))).toEqual({
    'source-assignments': { x: [{ matchId: 2, untilMs: 9 }], matchData: [{ matchId: 2 }] },
    'match-data': { byMatch: { 2: ledger } },
  });
  expect(db.prepare('SELECT * FROM bluesky_waiting').raw().all()).toEqual([['at://a', 'did:a', 2, '{}', 10, 1, 20]]);
});
