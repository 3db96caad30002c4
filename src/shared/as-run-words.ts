import type { AsRunEntry } from './contract/as-run.ts';

const ACTIONS: Record<AsRunEntry['action'], string> = {
  approve: 'Approved',
  release: 'Released',
  withdraw: 'Withdrawn',
  take: 'Taken',
  off: 'Off air',
  panic: 'Panic',
  hold: 'Takes held',
  resume: 'Resumed',
  mode: 'Mode set',
  segment: 'Segment',
  carousel: 'Carousel',
  watch: 'Watch list',
  refer: 'Referred',
  answer: 'Reviewed',
};

/** How a desk in a time zone words a line of the log. The screen draws these words, and the search finds them. */
export function asRunWords(timeZone?: string) {
  const clock = new Intl.DateTimeFormat('en-GB', { timeZone, timeStyle: 'medium' });
  const calendar = new Intl.DateTimeFormat('en-GB', {
    timeZone,
    weekday: 'short',
    day: 'numeric',
    month: 'short',
    year: 'numeric',
  });
  return ({ at, action, postId, text }: AsRunEntry) => ({
    time: clock.format(new Date(at)),
    day: calendar.format(new Date(at)),
    action: ACTIONS[action],
    lostText: postId && !text ? 'Since erased or changed' : '',
  });
}
