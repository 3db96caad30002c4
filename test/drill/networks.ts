import { searchTerms } from '../../src/main/features/sources/match-terms.ts';
import { orNothing } from './day.ts';

// Each network can `publish`, `edit` and `remove` a post, and notes it in the day's record.

export const EDITED = 'On second thoughts: ';
const FEED_BATCH = 500;

const note = (day, post) => (day.posts.set(post.id, post), post);

/** A network delivers only what names the match. With the fixture's tag on each post, every one of them is owed. */
const tagger = (match) => {
  const [[tag]] = searchTerms(match);
  return (text) => `${text} ${tag}`;
};

export function xNetwork(day, server, matchId, match) {
  const tagged = tagger(match);
  let serial = 10n ** 18n;
  function send(post) {
    server.publish({ ...post, createdAt: new Date().toISOString() });
    return note(day, { id: post.id, text: post.text, matchId, source: 'x', isOwed: true });
  }
  return {
    publish: ({ text, handle }) =>
      send({ id: String(++serial), text: tagged(text), author: { id: `x-${handle}`, handle, name: handle } }),
    /** On X, an edit is a new post in place of the old. */
    edit(post) {
      send(server.edit(post.id, String(++serial), EDITED + post.text));
      post.isDeleted = true;
    },
    remove(post) {
      server.remove(post.id);
      post.isDeleted = true;
    },
  };
}

export function blueskyNetwork(day, server, matchId, match) {
  const tagged = tagger(match);
  return {
    publish({ text: words, handle }) {
      const text = tagged(words);
      return note(day, { id: server.publish(handle, text), text, matchId, source: 'bluesky', isOwed: true });
    },
    edit: (post) => server.update(post.id, { text: (post.text = EDITED + post.text) }),
    remove(post) {
      server.remove(post.id);
      post.isDeleted = true;
    },
  };
}

/** A broadcaster's own server: it sends a post until the core answers, and now and then once more. */
export function feedNetwork(day, core, matchId) {
  const random = day.newRandom();
  const outbox = new Set();
  let serial = 0;

  day.every(300, async () => {
    // Changes go first and alone, so that new posts which cannot be stored do not hold them up.
    const urgent = [...outbox].filter(({ changedMs, knownMs }) => changedMs && !knownMs);
    const batch = (urgent.length > 0 ? urgent : [...outbox]).slice(0, FEED_BATCH);
    if (batch.length === 0) return;
    const changed = new Set(batch.filter(({ changedMs }) => changedMs));
    const deletes = batch.filter(({ isDeleted, knownMs }) => isDeleted && !knownMs);
    const posts = batch
      .filter((post) => !deletes.includes(post))
      .map(({ id, text, createdAt, handle }) => ({ id, text, createdAt, author: { handle, name: handle } }));
    if (!(await orNothing(core.call('posts', { matchId, posts, deletes: deletes.map(({ id }) => id) })))) return;
    for (const post of batch) {
      post.isOwed = true;
      if (changed.has(post)) post.knownMs ??= performance.now();
      const isUpToDate = !post.changedMs || changed.has(post);
      if (isUpToDate && !random.chance(post.isDeleted ? 0.5 : 0.05)) outbox.delete(post);
    }
  });

  return {
    isIdle: () => outbox.size === 0,
    publish({ text, handle }) {
      const id = `feed-${matchId}-${++serial}`;
      const post = note(day, { id, text, handle, createdAt: new Date().toISOString(), matchId, source: 'feed' });
      outbox.add(post);
      return post;
    },
    edit: (post) => outbox.add(Object.assign(post, { text: EDITED + post.text })),
    remove: (post) => outbox.add(Object.assign(post, { isDeleted: true })),
  };
}
