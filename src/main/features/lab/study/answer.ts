import type { Database } from '../../../storage/database.ts';
import { openForReading } from '../read-only.ts';
import { dataStudy } from './data-study.ts';
import type { DeskRules } from './filter-rows.ts';
import { listState, postRows, select } from './lists.ts';
import { overview } from './overview.ts';
import { Study } from './study.ts';
import { uncertain } from './uncertain.ts';

const ANSWERS = { overview, select, listState, postRows, uncertain, data: dataStudy };
export type Answers = typeof ANSWERS;

export interface Question {
  home: string;
  matchId: number;
  /** The keys of the posts that have changed since the last question. */
  changed: number[] | 'all';
  rules: DeskRules;
  name: keyof Answers;
  input: unknown;
}

let db: Database | undefined;
let study: Study | undefined;

export function answer({ home, matchId, changed, rules, name, input }: Question): unknown {
  if (changed === 'all') study = undefined;
  else study?.refresh(changed);
  if (study?.matchId !== matchId) {
    // Do not load a match for a poll: two desks on two matches would swap it every few seconds.
    if (name === 'listState') return { isStale: true };
    study = new Study((db ??= openForReading(home)), matchId);
  }
  return ANSWERS[name](study, input as never, rules);
}
