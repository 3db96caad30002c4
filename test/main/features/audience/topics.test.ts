import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { mutualInformation } from '../../../../src/main/features/audience/evaluation/topics.ts';
import { cluster, emptyCounts, join, updateCounts } from '../../../../src/main/features/audience/topics/gsdmm.ts';
import { findTopics } from '../../../../src/main/features/audience/topics/topic-model.ts';
import { Vocabulary } from '../../../../src/main/features/audience/topics/vocabulary.ts';
import { SUBJECTS, textsOn } from './support.ts';

describe('words', () => {
  it('drops stop words, links and mentions, and gives one number to a stem', () => {
    const vocabulary = new Vocabulary();
    const words = vocabulary.learn("@fan The keeper's saves, and he didn't stop SAVING https://t.co/abc");
    expect(words.map((word) => vocabulary.spellings[word])).toEqual(['keeper', 'saves', 'saves', 'stop']);
  });
});

describe('GSDMM', () => {
  const texts = SUBJECTS.flatMap((_, subject) => textsOn(subject, 60));

  it('finds the subjects, and lets the spare topics fall away', () => {
    const { labels, model } = findTopics(texts, 20, 1);
    expect(
      mutualInformation(
        texts.map((_, d) => Math.floor(d / 60)),
        labels,
      ),
    ).toBeCloseTo(1);
    expect(model.counts.topics).toBe(SUBJECTS.length);
    expect(SUBJECTS[0]).toEqual(expect.arrayContaining(model.topWords(labels[0])));
  });

  it('gives the same topics for the same seed', () => {
    expect(findTopics(texts, 20, 7).labels).toEqual(findTopics(texts, 20, 7).labels);
  });

  it('places a new post without changing the model', () => {
    const { labels, model } = findTopics(texts, 20, 1);
    const before = structuredClone(model.counts);
    expect(model.topicOf('Never a PENALTY, referee, honestly')).toBe(labels[60]);
    expect(model.counts).toEqual(before);
  });

  it('joins the topic that the published formula favours', async () => {
    const post = fc.array(fc.nat(5), { maxLength: 8 }).map((words) => words.toSorted());
    const property = fc.property(fc.array(fc.tuple(post, fc.nat(3)), { minLength: 1 }), post, (known, fresh) => {
      const counts = emptyCounts(4, 6);
      for (const [words, topic] of known) updateCounts(counts, words, topic);
      const weight = (z) => {
        const posts = known.filter(([, topic]) => topic === z);
        const words = posts.flatMap(([own]) => own);
        let result = posts.length && posts.length + 0.1;
        for (const [word, repeats] of Map.groupBy(fresh, (w) => w)) {
          for (let j = 1; j <= repeats.length; j++) result *= words.filter((w) => w === word).length + 0.1 + j - 1;
        }
        for (let i = 1; i <= fresh.length; i++) result /= words.length + 6 * 0.1 + i - 1;
        return result;
      };
      expect(weight(join(counts, fresh)) / Math.max(...[0, 1, 2, 3].map(weight))).toBeCloseTo(1, 9);
    });
    await fc.assert(property);
  });

  it('counts every post exactly once, whatever its text', async () => {
    const property = fc.property(fc.array(fc.string({ unit: 'grapheme' }), { maxLength: 20 }), (any) => {
      const vocabulary = new Vocabulary();
      const posts = [...any, 'goal '.repeat(20_000)].map((text) => vocabulary.learn(text));
      const [counts, expected] = [emptyCounts(5, vocabulary.size), emptyCounts(5, vocabulary.size)];
      cluster(counts, posts, 0).forEach((topic, d) => updateCounts(expected, posts[d], topic));
      expect(counts).toEqual(expected);
    });
    await fc.assert(property, { numRuns: 25 });
  });
});

it('measures mutual information from 0 to 1', () => {
  expect(mutualInformation([0, 0, 1, 1], [0, 1, 0, 1])).toBeCloseTo(0);
  expect(mutualInformation([0, 0, 1, 1], [0, 1, 2, 3])).toBeCloseTo(Math.SQRT1_2);
});
