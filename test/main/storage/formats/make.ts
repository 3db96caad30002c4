// Has the product write a small database of invented posts in today's format. Run it when a new format is released.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { connect } from '../../../../src/main/hosts/connect.ts';
import { MIGRATIONS, databaseFile } from '../../../../src/main/storage/database.ts';
import { DEFAULT_THRESHOLDS } from '../../../../src/shared/scores.ts';

const home = mkdtempSync(join(tmpdir(), 'touchline-'));
const { core, call, close } = await connect(home, { tell: console.error });
const kickoff = '2021-11-27T12:30:00.000Z';
const texts = [
  'What a finish from Saka, Arsenal are flying today',
  'Newcastle have defended so well in this first half',
  'The Emirates is bouncing, come on Arsenal 🔴',
  'Brilliant save to keep Newcastle in it against Arsenal',
];
const posts = texts.map((text, n) => ({
  id: `post-${n + 1}`,
  text,
  createdAt: kickoff,
  likes: n,
  author: { handle: `sample-${n + 1}` },
}));
writeFileSync(join(home, 'posts.json'), JSON.stringify(posts));

const { matchId } = await call('import', {
  paths: [join(home, 'posts.json')],
  match: { home: 'Arsenal', away: 'Newcastle', kickoff },
});
await call('settings/update', { thresholds: { ...DEFAULT_THRESHOLDS, toxicity: 0.75 } });
await call('moments/mark', { matchId, at: kickoff, side: 'home', player: 'Saka' });
await call('desk/approve', { matchId, postId: 'post-1', version: 1 });
await call('desk/take', { postId: 'post-1', version: 1 });
await call('desk/reject', { matchId, postId: 'post-2' });
await call('lab/label/set', { postId: 'post-3', mood: 'positive' });
await call('audience/log', { matchId, rows: [{ user: 'viewer-1', time: kickoff, topic: 'goals', kind: 'like' }] });
core.services.posts.erase(['post-4']);
await close();

writeFileSync(join(import.meta.dirname, `${MIGRATIONS.length}.sqlite.gz`), gzipSync(readFileSync(databaseFile(home))));
rmSync(home, { recursive: true });
