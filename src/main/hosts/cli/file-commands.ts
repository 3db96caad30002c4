import type { Command } from 'commander';
import { DEDICATED, collect, toNumber, withTimeOptions } from './arguments.ts';

const FILES = 'files or folders of posts, in any format that Touchline reads';
const MATCH = 'a match file, or "Arsenal v Newcastle"';

// Loaded on use, so that each command pays only for its own start-up.
const actions = () => import('./file-actions.ts');

function withScoringOptions(command: Command) {
  return withTimeOptions(command)
    .option('--toxicity <threshold>', 'hold posts whose toxicity is this or more (default: 0.5)', toNumber)
    .option('--sentiment <list>', 'the moods to keep, of positive,neutral,negative (default: all)')
    .option(
      '--history <file>',
      "earlier posts with their likes, for the authors' track records; may be repeated",
      collect,
    );
}

/** The commands that work on their files alone, and store nothing. */
export function registerFileCommands(program: Command) {
  withTimeOptions(program.command('read'))
    .description('print each post, normalised, with duplicates kept')
    .argument('<files...>', FILES)
    .action(async (files, options) => (await import('./read-action.ts')).read(files, options));

  withScoringOptions(
    program
      .command('score')
      .option('--match <match>', MATCH)
      .option(...DEDICATED),
  )
    .description('print each post in input order, with every stage run and none dropped')
    .argument('<files...>', FILES)
    .action(async (files, options) => (await actions()).score(files, options));

  withScoringOptions(
    program
      .command('rank')
      .requiredOption('--match <match>', MATCH)
      .option(...DEDICATED),
  )
    .description('print the best posts that are not held')
    .argument('<files...>', FILES)
    .option('--by <order>', 'best (worth airing, and varied) or likes (predicted likes alone) (default: best)')
    .option('--top <count>', 'how many to print (default: 10)', toNumber)
    .option('--moment <id>', 'only posts about this moment, as `moments` lists it')
    .option(
      '--from <time>',
      'an ISO 8601 time (UTC if it has no zone), or kick-off, half-time, second-half or full-time',
    )
    .option('--to <time>', 'the end of the span, given in the same way')
    .option('--exhaustive', 'put every post through the full lane')
    .action(async (files, options) => (await actions()).rank(files, options));

  withTimeOptions(program.command('moments'))
    .description("print the goals, cards and breaks of a match, from its posts and the match file's events")
    .argument('<files...>', FILES)
    .requiredOption('--match <match>', MATCH)
    .option(...DEDICATED)
    .action(async (files, options) => (await actions()).moments(files, options));

  withTimeOptions(program.command('report'))
    .description('write the match report, as one self-contained HTML page')
    .argument('<files...>', FILES)
    .requiredOption('--match <match>', MATCH)
    .option(...DEDICATED)
    .requiredOption('--out <page>', 'the HTML file to write')
    .action(async (files, options) => (await import('./report-action.ts')).report(files, options));
}
