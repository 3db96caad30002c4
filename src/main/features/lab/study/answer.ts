import { openForReading } from '../read-only.ts';
import { dataStudy } from './data-study.ts';
import { overview } from './overview.ts';
import { select, uncertain } from './select.ts';
import { Study } from './study.ts';

const ANSWERS = { overview, select, uncertain, data: dataStudy };
export type Answers = typeof ANSWERS;

export interface Question {
  home: string;
  matchId: number;
  /** The keys of the posts that have changed since the last question. */
  changed: number[] | 'all';
  name: keyof Answers;
  input: unknown;
}

let study: Study | undefined;

export function answer({ home, matchId, changed, name, input }: Question): unknown {
  if (study?.matchId === matchId && changed !== 'all') study.refresh(changed);
  else study = new Study(study?.db ?? openForReading(home), matchId);
  return ANSWERS[name](study, input as never);
}
