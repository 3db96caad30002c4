import type { WatchKind } from '../../../../shared/contract/segments.ts';
import { type Context, stampOf } from './context.ts';
import { type DeskState, type Outcome, refuse, without } from './state.ts';

const MOST_WATCHED = 500;

const withAt = (handle: string) => (handle.startsWith('@') ? handle : `@${handle}`);

export function watch(
  desk: DeskState,
  { handles, kind }: { handles: string[]; kind: WatchKind },
  context: Context,
): Outcome {
  const watchList = new Map(desk.watchList);
  for (const handle of handles.map(withAt)) {
    const key = handle.toLowerCase();
    if (watchList.get(key)?.kind !== kind) watchList.set(key, { ...stampOf(desk, context), handle, kind });
  }
  return watchList.size > MOST_WATCHED
    ? refuse(`The watch list has room for ${MOST_WATCHED} accounts. Remove some first.`)
    : { ...desk, watchList };
}

export function unwatch(desk: DeskState, { handle }: { handle: string }): Outcome {
  const key = withAt(handle).toLowerCase();
  return desk.watchList.has(key)
    ? { ...desk, watchList: without(desk.watchList, key) }
    : refuse(`${withAt(handle)} is not on the watch list.`);
}
