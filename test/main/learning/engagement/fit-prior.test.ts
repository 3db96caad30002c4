import { expect, it } from 'vitest';
import { fitPrior } from '../../../../src/main/learning/engagement/fit-prior.ts';
import { MATCHES } from '../../../../src/main/learning/engagement/rows.ts';
import { Inputs } from '../../../../src/main/stages/engagement/inputs.ts';
import { MatchPrior } from '../../../../src/main/stages/engagement/match-prior.ts';
import { EngagementSettings } from '../../../../src/main/stages/engagement/settings.ts';

const settings = EngagementSettings.parse({ hashBits: 12 });
const GOAL = 'GOAL The home side lead at last';
const PREVIEW = 'Team news is due within the hour';
const RECORD = { posts: 20, meanLogLikes: 2.5, mediaPosts: 0, mediaSurplus: 0 };
const LINK = ' https://example.com/more';

/** Three matches, in each of which every line is posted twenty times. A line with no author has a new one each time. */
const matchesOf = (lines) =>
  [1, 2, 3].flatMap((day) =>
    Array.from({ length: 20 }, () => lines)
      .flat()
      .map(({ text, likes, author }, i) => ({
        collection: MATCHES,
        file: `day-${day}`,
        post: {
          id: `${day}-${i}`,
          text,
          likes,
          createdAt: `2024-01-0${day}T15:00:00.000Z`,
          author: { id: author ?? `${day}-${i}` },
        },
      })),
  );

function fitted(matches, changes, others = []) {
  const prior = new MatchPrior(settings.hashBits);
  const met = fitPrior(prior, matches, others, { ...settings, ...changes });
  const inputs = new Inputs(settings, prior);
  const read = (text, record) => inputs.write([{ post: { id: 'new', text, author: { id: 'new' } }, record }])[0];
  return { prior, met, read };
}

const fromTheLeague = [
  { text: GOAL, likes: 1000, author: 'league' },
  { text: PREVIEW, likes: 100, author: 'league' },
];

it('learns that a link spoils one style and suits another', () => {
  const { read } = fitted(
    matchesOf([
      { text: GOAL, likes: 100 },
      { text: GOAL + LINK, likes: 0 },
      { text: PREVIEW, likes: 0 },
      { text: PREVIEW + LINK, likes: 100 },
    ]),
  );
  expect(read(GOAL).wording).toBeGreaterThan(read(GOAL + LINK).wording + 0.5);
  expect(read(PREVIEW + LINK).wording).toBeGreaterThan(read(PREVIEW).wording + 0.5);
});

it('tells an account’s better posts from its worse, however many unliked copies they have', () => {
  const { read } = fitted(matchesOf([...fromTheLeague, { text: GOAL, likes: 0 }, { text: GOAL, likes: 0 }]));
  const [goal, preview] = [GOAL, PREVIEW].map((text) => read(text, RECORD));
  expect(goal.wording).toBeLessThan(preview.wording);
  expect(goal.lift).toBeGreaterThan(preview.lift + 0.5);
});

it('credits a wording halfway between its own likes and its author’s usual', () => {
  const { read } = fitted(matchesOf(fromTheLeague), { wordingPenalty: 0.01 });
  expect(read(GOAL).wording).toBeCloseTo(2.75, 1);
  expect(read(PREVIEW).wording).toBeCloseTo(2.25, 1);
});

it('learns lift from a small audience too', () => {
  const { read } = fitted(
    matchesOf([
      { text: GOAL, likes: 3, author: 'fan' },
      { text: PREVIEW, likes: 1, author: 'fan' },
    ]),
  );
  expect(read(GOAL, RECORD).lift).toBeGreaterThan(read(PREVIEW, RECORD).lift + 0.1);
});

it('takes no posts to be one author’s where they name none', () => {
  const unnamed = matchesOf(fromTheLeague).map((sample) => ({
    ...sample,
    post: { ...sample.post, author: undefined },
  }));
  expect(fitted(unnamed, { wordingPenalty: 0.01 }).read(GOAL).wording).toBeCloseTo(3, 1);
});

it('goes by a large audience where a small one disagrees about lift', () => {
  const fans = ['a', 'b'].flatMap((author) => [
    { text: GOAL, likes: 0, author },
    { text: PREVIEW, likes: 3, author },
  ]);
  const { read } = fitted(matchesOf([...fromTheLeague, ...fans]));
  expect(read(GOAL, RECORD).lift).toBeGreaterThan(read(PREVIEW, RECORD).lift + 0.15);
});

it('learns lift from much-liked accounts outside the matches', () => {
  const clubs = matchesOf(fromTheLeague).map((sample) => ({ ...sample, record: { ...RECORD, meanLogLikes: 3 } }));
  const { read } = fitted(matchesOf([{ text: 'Come on', likes: 1 }]), {}, clubs);
  expect(read(GOAL, RECORD).lift).toBeGreaterThan(read(PREVIEW, RECORD).lift + 0.3);
});

it('keeps a post’s own likes out of its wording and lift when there is one match', () => {
  const match = matchesOf(fromTheLeague).filter(({ file }) => file === 'day-1');
  const readingWith = (likes) => {
    const { met } = fitted(match.with(0, { ...match[0], post: { ...match[0].post, likes } }));
    const { wording, lift } = met.find(({ post }) => post.id === match[0].post.id);
    return { wording, lift };
  };
  expect(readingWith(100_000)).toEqual(readingWith(10));
});

it('gives each post a wording, lift and record that its own match’s likes did not inform', () => {
  const matches = matchesOf(fromTheLeague);
  const changed = matches.map((sample, i) =>
    sample.file === 'day-2' ? { ...sample, post: { ...sample.post, likes: 10 + i } } : sample,
  );
  const readingsOf = (samples, day) =>
    fitted(samples)
      .met.filter(({ file }) => file === day)
      .map(({ wording, lift, record }) => ({ wording, lift, record }));
  expect(readingsOf(changed, 'day-2')).toEqual(readingsOf(matches, 'day-2'));
  expect(readingsOf(changed, 'day-3')).not.toEqual(readingsOf(matches, 'day-3'));
});

it('predicts no likes from matches in which nothing was liked', () => {
  const { prior, read } = fitted(matchesOf([{ text: GOAL, likes: 0 }]));
  expect(prior.blend(0, read(GOAL))).toBe(0);
});
