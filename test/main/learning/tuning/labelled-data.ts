import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { seededRandom } from '../../../../src/main/base/random.ts';
import { jsonLines, tempFolder } from '../../../support/files.ts';

const SUBJECTS = ['the keeper', 'our striker', 'that winger', 'the referee', 'the captain', 'their manager'];
const VERDICTS = [
  { words: ['brilliant', 'wonderful', 'superb'], sentiment: 'positive', toxic: false, likes: 200 },
  { words: ['on the pitch', 'in the tunnel', 'back in training'], sentiment: 'neutral', toxic: false, likes: 10 },
  { words: ['a useless idiot', 'a stupid moron', 'utter scum'], sentiment: 'negative', toxic: true, likes: 0 },
];
const AUTHORS = [
  ['Season ticket holder', 1],
  ['Football writer', 5],
];

/** Invented posts whose words, and their authors' bios, decide their likes, toxicity and mood. */
export function labelledData({ likes = true } = {}) {
  const random = seededRandom(7);
  const pick = (items) => items[Math.floor(random() * items.length)];
  const rows = Array.from({ length: 400 }, (_, id) => {
    const { words, ...labels } = pick(VERDICTS);
    return { id: `post-${id}`, text: `I think ${pick(SUBJECTS)} is ${pick(words)} after ${id} games`, ...labels };
  });
  const data = tempFolder();
  const write = (task, records) => {
    mkdirSync(join(data, task));
    writeFileSync(join(data, task, 'desk.jsonl'), jsonLines(records));
  };
  write(
    'moderation',
    rows.map((row) => ({ ...row, likes: undefined })),
  );
  function liked({ id, text, likes: earned }, index) {
    const [role, factor] = pick(AUTHORS);
    return { id, text, likes: factor * (earned + 1), author: { bio: `${role} for ${index} games`, followers: 100 } };
  }
  if (likes) write('engagement', rows.map(liked));
  return data;
}
