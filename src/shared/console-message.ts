import { z } from 'zod';
import { type OperationName, contract } from './contract/index.ts';

/** The fields whose names do not read as words by themselves. */
const LABELS: Record<string, string> = {
  home: 'home team',
  away: 'away team',
  kickoff: 'kick-off',
  at: 'time',
  from: 'start',
  to: 'end',
  path: 'file',
  paths: 'files',
  keepDays: 'number of days',
  periodMinutes: 'length of a period',
  leastActivity: 'fewest impressions',
  xCapUsd: 'spend cap',
  casparcg: 'CasparCG',
  body: 'request',
};

const labelOf = (field: string) =>
  LABELS[field] ??
  field
    .replace(/Url$/, 'Address')
    .replace(/(?:Id|Ms)$/, '')
    .replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);

/** "match.away.name" is "away team’s name". */
function nameOf(path: string): string {
  const [field, owner] = path
    .split('.')
    .filter((part) => !/^\d+$/.test(part))
    .toReversed();
  return owner === 'home' || owner === 'away' ? `${labelOf(owner)}’s ${labelOf(field!)}` : labelOf(field!);
}

/** An operation's "field: cause", which is written for programs, as a sentence for the console. */
export function consoleMessage(name: OperationName, message: string): string {
  const [, path = '', cause = ''] = /^([\w.]+): (.+)$/s.exec(message) ?? [];
  const input: z.ZodType = contract[name].input;
  const fields = [
    'body',
    'matchId',
    'momentId',
    'postId',
    ...(input instanceof z.ZodObject ? Object.keys(input.shape) : []),
  ];
  // A message may also start with the name of a file, such as "match.json".
  if (!fields.includes(path.split('.')[0]!) || /\.(?:json|jsonl|csv|tsv|txt|xlsx|gz|zip)$/.test(path)) return message;
  if (/^(?:must|is|has) /.test(cause)) return `The ${nameOf(path)} ${cause}`;
  return cause[0]!.toUpperCase() + cause.slice(1);
}
