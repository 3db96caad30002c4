import type { Shape } from '../../shared/air-layout.ts';
import type { Graphic, Look } from '../../shared/air.ts';
import { drawCrowd } from './crowd/draw-crowd.ts';
import { drawPost } from './draw-post.ts';
import { element, image, words } from './elements.ts';

/** A post or the crowd, under the station's strap and its sponsor's credit. */
export function draw(graphic: Graphic, look: Look, shape: Shape, urlOf: (path: string) => string) {
  const { template, post, pictureId, crowd } = graphic;
  const logo = (path: string, id?: string) => id && image(`${urlOf(path)}&v=${id}`);
  const strap = element(
    'strap',
    look.logoId && element('logo', logo('logo', look.logoId)),
    words('title', look.strap),
    words('match', graphic.match ?? ''),
    words('minute', post.minute),
  );
  const sponsor =
    (look.sponsor || look.sponsorLogoId) &&
    element('sponsor', words('credit', look.sponsor), logo('sponsor-logo', look.sponsorLogoId));
  const { panel, fitted } = crowd ? drawCrowd(crowd, shape) : drawPost(graphic, shape, urlOf);
  const kind = crowd ? `crowd ${crowd.kind}` : `${template}${pictureId ? ' with-picture' : ''}`;
  const drawn = element(`graphic ${kind}`, element('block', element('tabs', strap, sponsor), panel));
  drawn.dataset.postId = post.id;
  return { drawn, fitted };
}
