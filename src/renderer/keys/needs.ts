import type { OperationName } from '../../shared/contract/index.ts';
import { may } from '../core/role.ts';
import type { ActionName } from './keymap.ts';

/** The operation behind each action that some role lacks. */
export const NEEDS: Partial<Record<ActionName, OperationName>> = {
  'air.take': 'desk/take',
  'air.clear': 'desk/clear',
  'air.hold': 'desk/hold',
  'air.next': 'desk/next',
  'air.previous': 'desk/previous',
  'air.earlier': 'desk/move',
  'air.later': 'desk/move',
  'air.renew': 'desk/approve',
  'air.template': 'desk/template',
  'air.picture': 'desk/picture',
  'segment.start': 'desk/segment/start',
  'segment.bring': 'desk/segment/send',
  'segment.edit': 'desk/segment/add',
  'segment.suggest': 'rundown/suggest',
  'segment.carousel': 'desk/carousel',
  'post.watch': 'watch-list/add',
  'post.approve': 'desk/approve',
  'post.preview': 'desk/approve',
  'post.reject': 'desk/reject',
  'post.release': 'desk/release',
  'post.refer': 'desk/refer',
  'post.block': 'desk/block',
  'post.undo': 'desk/undo',
  'post.reopen': 'desk/reopen',
  'moment.mark': 'moments/mark',
  'moment.add': 'moments/mark',
  'moment.edit': 'moments/correct',
  'desk.filters': 'settings/update',
  'files.import': 'import',
  'screen.sources': 'sources/start',
  'screen.lab': 'lab/overview',
  'screen.audience': 'audience',
};

export function mayRun(action: ActionName) {
  const needed = NEEDS[action];
  return !needed || may(needed);
}
