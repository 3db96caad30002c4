import { expect, test } from 'vitest';
import { DEFAULT_ENCODER } from '../../../../src/main/ml/encoder/encoder.ts';
import { shippedFolder } from '../../../../src/main/ml/model-files/catalogue.ts';
import { TaskName } from '../../../../src/main/ml/model-files/manifest.ts';
import { readModel } from '../../../../src/main/ml/model-files/model-folder.ts';
import { activateModels, keepModel } from '../../../../src/main/stages/activation.ts';
import { importPosts, post, startCore } from '../../../support/core.ts';
import { tempFolder } from '../../../support/files.ts';

const POSTS = [
  post(1, 'What a finish from Saka, Arsenal are flying today'),
  post(2, 'Newcastle have defended so well in this first half'),
  post(3, 'Brilliant save to keep Newcastle in it against Arsenal'),
];

/** The shipped heads on the untuned base. Their scores differ from the shipped ones by the embeddings alone. */
function activateFrozen(home) {
  const names = TaskName.options.map((task) => {
    const { manifest, tensors } = readModel(shippedFolder(task));
    const encoder = { ...manifest.encoder, source: DEFAULT_ENCODER };
    return keepModel(home, { manifest: { ...manifest, id: 'frozen', encoder }, tensors });
  });
  activateModels(home, names);
}

/** Watches the queue of POSTS, as a console does, until the active models' full lane has made all their scores. */
async function fullScores(home, storedMatch?) {
  const core = await startCore(home);
  const { db, engine } = core.services;
  const matchId = storedMatch ?? (await importPosts(core, POSTS));
  const current = () =>
    db.column(
      `SELECT json_array(engagement, toxicity, sentiment) FROM scores JOIN match_posts USING (key)
       WHERE match = ? AND model = ? AND lane = 'full' ORDER BY key`,
      [matchId, engine.id],
    );
  await expect
    .poll(() => core.call('queue', { matchId }).then(current), { timeout: 30_000 })
    .toHaveLength(POSTS.length);
  const found = { matchId, scores: current(), source: (await engine.encoder()).source };
  await core.close();
  return found;
}

test('a database scored on the frozen encoder opens, and is rescored as if the tuned one had always served', async () => {
  const home = tempFolder();
  activateFrozen(home);
  const frozen = await fullScores(home);
  activateModels(home, ['shipped']);
  const rescored = await fullScores(home, frozen.matchId);

  expect([frozen.source, rescored.source]).toEqual([DEFAULT_ENCODER, expect.stringMatching(/^tuned:/)]);
  expect(rescored.scores.filter((scores) => frozen.scores.includes(scores))).toEqual([]);
  expect(rescored).toEqual(await fullScores(tempFolder()));
});
