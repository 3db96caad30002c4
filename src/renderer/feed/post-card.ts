import type { FeedPost } from '../../shared/viewer-feed.ts';
import { networkMark } from '../overlay/draw-post.ts';
import { element, image, words } from '../overlay/elements.ts';
import { initials } from '../text/format.ts';
import { urlOf } from './feed-client.ts';

function likeButton(onLike: () => Promise<unknown>) {
  const button = Object.assign(document.createElement('button'), { type: 'button', textContent: '♡ Like' });
  button.onclick = () => {
    button.ariaDisabled = 'true';
    onLike().then(
      () => Object.assign(button, { textContent: '♥ Liked', onclick: null }),
      () => Object.assign(button, { textContent: '♡ Try again', ariaDisabled: null }),
    );
  };
  return button;
}

export function postCard(post: FeedPost, onLike: () => Promise<unknown>): HTMLElement {
  const { name, handle, quoted, avatar, picture } = post;
  const card = document.createElement('article');
  Object.assign(card.dataset, { postId: post.id, topic: post.topic });
  const face = element('avatar', avatar ? image(urlOf(avatar)) : initials(name || handle));
  card.append(
    element('byline', face, element('who', words('name', name), words('soft', handle)), networkMark(post)),
    element(
      'body',
      words('text', post.text),
      quoted && element('quote', words('soft', `${quoted.name} ${quoted.handle}`), words('text', quoted.text)),
      picture && image(urlOf(picture)),
    ),
    element('foot', words('soft', [post.minute, post.time].filter(Boolean).join(' · ')), likeButton(onLike)),
  );
  return card;
}
