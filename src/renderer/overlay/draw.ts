import bluesky from 'simple-icons/icons/bluesky.svg?raw';
import mastodon from 'simple-icons/icons/mastodon.svg?raw';
import reddit from 'simple-icons/icons/reddit.svg?raw';
import twitch from 'simple-icons/icons/twitch.svg?raw';
import x from 'simple-icons/icons/x.svg?raw';
import youtube from 'simple-icons/icons/youtube.svg?raw';
import { linesOf } from '../../shared/air-layout.ts';
import type { AirPost, Graphic, Look } from '../../shared/air.ts';
import { initials } from '../text/format.ts';

type Child = Node | string | undefined;

/** Strings become text nodes, so nothing that a stranger wrote is ever parsed as markup. */
export function element(className: string, ...children: Child[]): HTMLElement {
  const made = document.createElement('div');
  made.className = className;
  made.append(...children.filter((child): child is Node | string => Boolean(child)));
  return made;
}

/** A stranger's words take their own direction, and cannot turn their neighbours round. */
export function words(className: string, text: string) {
  return text ? Object.assign(element(className, text), { dir: 'auto' }) : undefined;
}

export const image = (src: string) => Object.assign(new Image(), { src, alt: '' });

const MARKS: Partial<Record<string, string>> = { x, bluesky, mastodon, youtube, twitch, reddit };

export function networkMark({ network }: AirPost) {
  if (network === 'sample') return element('network sample', 'Sample');
  const svg = network && MARKS[network];
  return svg && element('network', new DOMParser().parseFromString(svg, 'image/svg+xml').documentElement);
}

const paragraphs = (text: string) => linesOf(text).map((line) => words('line', line));

/** The three templates share their parts, and differ in `templates.css`. */
export function draw({ template, post, avatarId, pictureId }: Graphic, look: Look, urlOf: (path: string) => string) {
  const { name, handle, time, minute, quoted } = post;
  const strap = element(
    'strap',
    look.logoId && element('logo', image(`${urlOf('logo')}&v=${look.logoId}`)),
    words('title', look.strap),
    words('minute', minute),
  );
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
  const graphic = element(`graphic ${template}${pictureId ? ' with-picture' : ''}`, element('block', strap, panel));
  graphic.dataset.postId = post.id;
  return { graphic, byline, text };
}
