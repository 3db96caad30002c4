import { createStore } from '../ui/store.ts';

export interface Action {
  group: string;
  label: string;
  /** As `keyName` spells them. The first is the one that hints show. */
  keys: string[];
  /** Acts again while the key is held down. */
  repeats?: boolean;
  /** Acts from any focus: while typing, and over a dialog. */
  anywhere?: boolean;
}

const actions = {
  'air.panic': { group: 'Air', label: 'Panic: empty every output', keys: ['Shift+Escape'], anywhere: true },
  'air.take': { group: 'Air', label: 'Take the preview', keys: ['F12', 'NumpadEnter'] },
  'air.clear': { group: 'Air', label: 'Clear', keys: ['C'] },
  'air.hold': { group: 'Air', label: 'Hold all takes, or resume', keys: ['Shift+H'] },
  'air.next': { group: 'Air', label: 'Preview the next post', keys: ['.', 'F9'] },
  'air.previous': { group: 'Air', label: 'Preview the previous post', keys: [',', 'F10'] },
  'air.earlier': { group: 'Air', label: 'Move it earlier', keys: ['<'] },
  'air.later': { group: 'Air', label: 'Move it later', keys: ['>'] },
  'air.renew': { group: 'Air', label: 'Renew the preview’s approval', keys: ['Shift+N'] },
  'air.template': { group: 'Air', label: 'Next template', keys: ['Y'] },
  'air.picture': { group: 'Air', label: 'Picture on or off', keys: ['O'] },
  'air.enlarge': { group: 'Air', label: 'Enlarge the preview', keys: ['Z'] },
  'segment.open': { group: 'Segments', label: 'Open the next segment', keys: ['D'] },
  'segment.start': { group: 'Segments', label: 'Make the open segment current', keys: ['Shift+D'] },
  'segment.bring': { group: 'Segments', label: 'Move the preview to the open segment', keys: ['Shift+A'] },
  'segment.edit': { group: 'Segments', label: 'Add, rename or remove segments', keys: ['Shift+S'] },
  'segment.suggest': { group: 'Segments', label: 'Suggest posts', keys: ['Q'] },
  'segment.carousel': { group: 'Segments', label: 'Preview a carousel', keys: ['Shift+P'] },
  'queue.watch-list': { group: 'Segments', label: 'Posts of the watch list', keys: ['W'] },
  'post.watch': { group: 'Segments', label: 'Watch the author, or edit the list', keys: ['Shift+W'] },
  'post.approve': { group: 'Decisions', label: 'Approve', keys: ['A'] },
  'post.preview': { group: 'Decisions', label: 'Approve and preview', keys: ['P'] },
  'post.reject': { group: 'Decisions', label: 'Reject', keys: ['R'] },
  'post.release': { group: 'Decisions', label: 'Release a held post', keys: ['L'] },
  'post.refer': { group: 'Decisions', label: 'Refer to the reviewer', keys: ['Shift+R'] },
  'post.block': { group: 'Decisions', label: 'Block the author', keys: ['Shift+B'] },
  'post.undo': { group: 'Decisions', label: 'Undo your last decision', keys: ['U'] },
  'post.reopen': { group: 'Decisions', label: 'Send back to review', keys: ['Shift+U'] },
  'post.next': { group: 'Queues', label: 'Next post', keys: ['J', 'ArrowDown'], repeats: true },
  'post.previous': { group: 'Queues', label: 'Previous post', keys: ['K', 'ArrowUp'], repeats: true },
  'queue.match': { group: 'Queues', label: 'Go to the match’s queue', keys: ['1', 'ArrowLeft'] },
  'queue.moment': { group: 'Queues', label: 'Go to the moment’s queue', keys: ['2', 'ArrowRight'] },
  'queue.apply': { group: 'Queues', label: 'Show the waiting posts', keys: ['N'] },
  'queue.view': { group: 'Queues', label: 'Best or Most liked', keys: ['V'] },
  'queue.held': { group: 'Queues', label: 'Held posts', keys: ['H'] },
  'queue.rejected': { group: 'Queues', label: 'Rejected posts', keys: ['X'] },
  'post.similar': { group: 'Queues', label: 'Open a post’s near-duplicates', keys: ['S'] },
  'queue.search': { group: 'Queues', label: 'Search', keys: ['/'] },
  'queue.back': { group: 'Queues', label: 'Go back, or let the queue run', keys: ['Escape'] },
  'moment.goal': { group: 'Moments', label: 'Open the latest goal', keys: ['G'] },
  'grounds.goal': { group: 'Moments', label: 'Open the latest goal at any ground', keys: ['Shift+G'] },
  'moment.previous': { group: 'Moments', label: 'Previous moment', keys: ['['] },
  'moment.next': { group: 'Moments', label: 'Next moment', keys: [']'] },
  'moment.mark': { group: 'Moments', label: 'Mark a goal now', keys: ['M'] },
  'moment.add': { group: 'Moments', label: 'Mark any moment', keys: ['Shift+M'] },
  'moment.edit': { group: 'Moments', label: 'Correct, dismiss or overturn', keys: ['E'] },
  'desk.timeline': { group: 'Moments', label: 'Choose a span on the timeline', keys: ['T'] },
  'desk.filters': { group: 'Console', label: 'Go to the toxicity slider', keys: ['F'] },
  'files.import': { group: 'Console', label: 'Import files', keys: ['I'] },
  'screen.matches': { group: 'Console', label: 'Matches', keys: ['Alt+1'] },
  'screen.desk': { group: 'Console', label: 'Desk', keys: ['Alt+2'] },
  'screen.sources': { group: 'Console', label: 'Sources', keys: ['Alt+3'] },
  'screen.lab': { group: 'Console', label: 'Lab', keys: ['Alt+4'] },
  'screen.audience': { group: 'Console', label: 'Audience', keys: ['Alt+5'] },
  'screen.grounds': { group: 'Console', label: 'Around the grounds', keys: ['Alt+6'] },
  'screen.crowd': { group: 'Console', label: 'The crowd as a graphic', keys: ['Alt+7'] },
  'screen.referred': { group: 'Console', label: 'Referred posts', keys: ['Alt+0'] },
  'screen.as-run': { group: 'Console', label: 'As-run log', keys: ['Alt+8'] },
  'screen.settings': { group: 'Console', label: 'Settings', keys: ['Alt+9'] },
  'keys.help': { group: 'Console', label: 'List the keys', keys: ['?'] },
} satisfies Record<string, Action>;

export type ActionName = keyof typeof actions;

/** Every keyboard action. The handlers, the hints and the `?` list all read this. */
export const keymap = createStore<Record<ActionName, Action>>(actions);
