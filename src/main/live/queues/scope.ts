import type { ExportRequest } from '../../../shared/contract/queues.ts';
import { moodOf } from '../../../shared/scores.ts';
import { HOLD } from '../../ranking/holds.ts';
import type { Entry } from '../../storage/entries.ts';
import { stageOf } from './funnel.ts';
import type { Standing } from './rulings.ts';

/** Which posts of a match are asked for. */
export type Scope = Omit<ExportRequest, 'format'>;

export const isQueue = ({ view }: Scope) => view === 'voices' || view === 'reactions';
export const isFolded = (scope: Scope) => isQueue(scope) && !scope.search?.trim();

interface Lookups {
  /** Whether the search found a post. */
  found?: (key: number) => boolean;
  topicOf?: (key: number) => number | undefined;
}

/** Whether a post meets what the editor has narrowed a view by. */
export function scopeTest(scope: Scope, { found, topicOf }: Lookups): (entry: Entry) => boolean {
  const { side, mood, media, topic, fromMs = -Infinity, toMs = Infinity } = scope;
  return (entry) =>
    entry.timeMs >= fromMs &&
    entry.timeMs <= toMs &&
    (!found || found(entry.key)) &&
    (side === undefined || entry.side === side) &&
    (mood === undefined || moodOf(entry.sentiment) === mood) &&
    (media === undefined || entry.hasMedia === media) &&
    (!topicOf || topicOf(entry.key) === topic);
}

/** Whether a post's holds and decisions put it in a view. */
export function viewTest({ view, reason, risk, stage }: Scope, standing: Standing): (entry: Entry) => boolean {
  const { placeOf, holdsOf, holdsInForce } = standing;
  if (view === 'all') return () => true;
  if (view !== 'held') return (entry) => placeOf(entry) === (view === 'rejected' ? view : 'queue');
  return (entry) =>
    placeOf(entry) === 'held' &&
    (reason === undefined || (holdsOf(entry) & HOLD[reason]) !== 0) &&
    (risk === undefined || (risk === 'watched' ? entry.watched !== undefined : entry.risks.includes(risk))) &&
    (stage === undefined || stageOf(holdsInForce(entry)) === stage);
}
