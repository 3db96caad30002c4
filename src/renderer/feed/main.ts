import './feed.css';
import { fetchSlate, followShowing, like } from './feed-client.ts';
import { postCard } from './post-card.ts';

const list = document.getElementById('posts')!;
const notice = document.getElementById('notice')!;
const more = document.getElementById('more')!;

let showable: string[] = [];
/** The posts that this page has drawn, or that the feed had no more of to give. */
const seen = new Set<string>();
/** The posts that were approved after the last slate was fetched. */
let arrivals: string[] = [];
let cursor: number | undefined;
let isLoading = false;

function redraw() {
  for (const card of list.querySelectorAll('article')) if (!showable.includes(card.dataset.postId!)) card.remove();
  const unseen = showable.filter((id) => !seen.has(id));
  const fresh = unseen.filter((id) => arrivals.includes(id)).length;
  more.hidden = unseen.length === 0;
  more.textContent = fresh > 0 ? `Next posts (${fresh} new)` : 'Next posts';
  if (list.childElementCount === 0) notice.textContent = 'There are no new posts just now.';
  else notice.textContent = more.hidden ? 'You are up to date.' : '';
}

/** Draws a slate. With `after`, it holds no post that this page has had. */
async function load(after?: number) {
  if (isLoading) return;
  isLoading = true;
  const offered = showable;
  try {
    const slate = await fetchSlate(after);
    const cards = slate.posts.map((post) => postCard(post, () => like(slate.matchId!, post.id)));
    if (after === undefined) seen.clear();
    for (const id of cards.length > 0 ? slate.posts.map((post) => post.id) : offered) seen.add(id);
    if (cards.length > 0) list.replaceChildren(...cards);
    arrivals = arrivals.filter((id) => !offered.includes(id));
    cursor = slate.cursor;
    // A post may have been withdrawn while the slate was on its way.
    redraw();
  } catch {
    notice.textContent = 'The posts could not be loaded.';
    more.hidden = false;
  } finally {
    isLoading = false;
  }
}

more.onclick = () => void load(cursor).then(() => scrollTo(0, 0));

followShowing((ids) => {
  const added = ids.filter((id) => !showable.includes(id));
  arrivals.push(...added);
  showable = ids;
  redraw();
  if (added.length > 0 && list.childElementCount === 0) void load();
});
