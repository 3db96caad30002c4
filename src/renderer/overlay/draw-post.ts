import bluesky from 'simple-icons/icons/bluesky.svg?raw';
import mastodon from 'simple-icons/icons/mastodon.svg?raw';
import reddit from 'simple-icons/icons/reddit.svg?raw';
import twitch from 'simple-icons/icons/twitch.svg?raw';
import x from 'simple-icons/icons/x.svg?raw';
import youtube from 'simple-icons/icons/youtube.svg?raw';
import { type Shape, boxesOf, linesOf } from '../../shared/air-layout.ts';
import type { AirPost, Graphic } from '../../shared/air.ts';
import { initials } from '../text/format.ts';
import { type Drawn, element, image, words } from './elements.ts';

const MARKS: Partial<Record<string, string>> = { x, bluesky, mastodon, youtube, twitch, reddit };

export function networkMark({ network }: AirPost) {
  if (network === 'sample') return element('network sample', 'Sample');
  const svg = network && MARKS[network];
  return svg && element('network', new DOMParser().parseFromString(svg, 'image/svg+xml').documentElement);
}

const paragraphs = (text: string) => linesOf(text).map((line) => words('line', line));

/** The three templates share their parts, and differ in `templates.css`. */
export function drawPost(graphic: Graphic, shape: Shape, urlOf: (path: string) => string): Drawn {
  const { template, post, avatarId, pictureId } = graphic;
  const { name, handle, time, quoted } = post;
  const face = avatarId ? image(urlOf(`pictures/${avatarId}`)) : (name || handle) && initials(name || handle);
  const byline = element('byline', words('name', name), element('meta', words('handle', handle), words('time', time)));
  const quote =
    quoted &&
    element(
      'quote',
      element('quoted-by', words('name', quoted.name), words('handle', quoted.handle)),
      ...paragraphs(quoted.text),
    );
  const text =
    template === 'ticker'
      ? element('text', words('line', linesOf(post.text).join(' \u2002')))
      : element('text', ...paragraphs(post.text), quote);
  const panel = element(
    'panel',
    face && element('avatar', face),
    byline,
    networkMark(post),
    element('window', text),
    pictureId && element('picture', image(urlOf(`pictures/${pictureId}`))),
  );
  const boxes = boxesOf(graphic, shape);
  return {
    panel,
    fitted: [
      [byline, boxes.name],
      [text, boxes.text],
    ],
  };
}
