// `npm run bench` runs the suites of the headline floors; `-- all` runs every suite, and `-- commands peers` those named.
// It fails if a floor is missed.
import { availableParallelism, cpus } from 'node:os';
import { benchAudience, benchChoicePeer } from './audience.ts';
import { benchCommands, benchLanes } from './commands.ts';
import { benchConsole, benchScale } from './console.ts';
import { benchGrowth } from './growth.ts';
import { benchIntake } from './intake.ts';
import { benchLab } from './lab.ts';
import { benchMatchDay } from './match-day.ts';
import type { Row } from './measure.ts';
import { benchPanic } from './panic.ts';
import { benchPeers, benchPeersOnOtherMatches } from './peers.ts';
import { benchRequests, benchWatching } from './server.ts';
import { benchTraining, benchTuning } from './training.ts';

const HEADLINE = {
  peers: benchPeers,
  lanes: benchLanes,
  console: benchConsole,
  intake: benchIntake,
  panic: benchPanic,
  'match-day': benchMatchDay,
  scale: benchScale,
};

const SUITES: Record<string, () => Promise<Row[]>> = {
  ...HEADLINE,
  commands: benchCommands,
  requests: benchRequests,
  watching: benchWatching,
  lab: benchLab,
  audience: benchAudience,
  'choice-peer': benchChoicePeer,
  growth: benchGrowth,
  training: benchTraining,
  tuning: benchTuning,
  'other-matches': benchPeersOnOtherMatches,
};

const format = (value: number) =>
  value.toLocaleString('en', value >= 100 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 3 });

function show({ name, value, unit, limit, floor, spread }: Row) {
  const met = value <= (limit ?? Infinity) && value >= (floor ?? -Infinity);
  const bound = limit === undefined ? floor !== undefined && `≥ ${format(floor)}` : `≤ ${format(limit)}`;
  const range = spread && spread[0] !== spread[1] ? `(${spread.map(format).join('–')})` : '';
  const verdict = bound ? `${met ? 'meets' : 'MISSES'} ${bound}` : '';
  console.log(
    `  ${name.padEnd(76)}${format(value).padStart(9)} ${unit.padEnd(8)}${range.padEnd(16)}${verdict}`.trimEnd(),
  );
  if (!met) process.exitCode = 1;
}

const given = process.argv.slice(2);
const names = given.includes('all') ? Object.keys(SUITES) : given.length > 0 ? given : Object.keys(HEADLINE);
const unknown = names.find((name) => !Object.hasOwn(SUITES, name));
if (unknown) {
  console.error(`There is no suite "${unknown}". The suites are ${Object.keys(SUITES).join(', ')}.`);
  process.exit(2);
}

console.log(`${cpus()[0]?.model}, ${availableParallelism()} cores, Node ${process.version}`);
for (const name of names) {
  console.log(name);
  for (const row of await SUITES[name]!()) show(row);
}
