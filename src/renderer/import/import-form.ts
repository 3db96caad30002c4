import type { InputOf } from '../../shared/contract/index.ts';
import type { Match } from '../../shared/match.ts';
import type { TableMapping } from '../../shared/table-mapping.ts';
import { NO_NAMES, type Names, asMatchFile } from '../fixtures/match-names.tsx';
import type { Batch } from './plan-import.ts';

/** The user's answers about one batch of files. */
export interface ImportForm {
  /** Where the posts go: a stored match's id, or a way to find their match. */
  target: `${number}` | 'names' | 'fixture' | 'hours';
  names: Names;
  fixture?: Match;
  mapping: TableMapping;
  /** Every post is about the match, so none is held as irrelevant. */
  dedicated?: boolean;
}

export function firstForm({ fixtures }: Batch, matchId?: number): ImportForm {
  const target = matchId ? (`${matchId}` as const) : fixtures.length > 0 ? 'fixture' : 'names';
  return { target, names: NO_NAMES, fixture: fixtures.length === 1 ? fixtures[0] : undefined, mapping: {} };
}

export function requestOf(batch: Batch, { target, names, fixture, mapping, dedicated }: ImportForm): InputOf<'import'> {
  const files = { paths: batch.files.map(({ path }) => path), mapping: batch.isTable ? mapping : undefined };
  if (target === 'hours') return files;
  const request = { ...files, dedicated };
  if (target === 'names') return { ...request, match: asMatchFile(names) };
  if (target === 'fixture') return { ...request, match: fixture };
  // A match file that came with the posts adds its kick-off, squads and events to the stored match.
  return { ...request, matchId: Number(target), match: batch.fixtures.length === 1 ? batch.fixtures[0] : undefined };
}
