import type { Box } from '../../shared/air-layout.ts';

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

/** Words, and the room that they must be made to fit. */
export type Fitted = [words: HTMLElement, room: Box];

/** What a template puts under the strap. */
export interface Drawn {
  panel: HTMLElement;
  fitted: Fitted[];
}
