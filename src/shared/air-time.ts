import type { Template } from './air.ts';

/** A presenter's pace. */
const WORDS_A_SECOND = 3;
/** For the graphic to come in, and the name to be read. */
const LEAD_SECONDS = 3;
/** A ticker rests at each end of its line, and crawls in between. */
const CRAWL = { charactersASecond: 7, restSeconds: 5 };

/** How long a post needs on air to be read whole, in whole seconds. */
export function airSeconds({ text, quoted }: { text: string; quoted?: { text?: string } }, template?: Template) {
  const words = `${text} ${quoted?.text ?? ''}`.trim().split(/\s+/).length;
  const crawling = template === 'ticker' ? CRAWL.restSeconds + text.length / CRAWL.charactersASecond : 0;
  return Math.ceil(Math.max(LEAD_SECONDS + words / WORDS_A_SECOND, crawling));
}
