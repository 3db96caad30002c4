import { type Command, InvalidArgumentError, Option } from 'commander';
import { DAY_MS, HOUR_MS, MINUTE_MS, SECOND_MS } from '../../../shared/durations.ts';
import { collect, outputFolder, wholeNumber, withTimeOptions } from './arguments.ts';

const LOG = 'impressions and engagements, as CSV, a workbook or JSON Lines';
const UNITS_MS = { s: SECOND_MS, m: MINUTE_MS, h: HOUR_MS, d: DAY_MS };

function toDurationMs(text: string): number {
  const [, amount, unit] =
    /^(\d+(?:\.\d+)?) ?(s(?:ec(?:ond)?s?)?|m(?:in(?:ute)?s?)?|h(?:(?:ou)?rs?)?|d(?:ays?)?)$/i.exec(text) ?? [];
  const ms = Number(amount) * UNITS_MS[unit?.[0]!.toLowerCase() as keyof typeof UNITS_MS];
  if (!(ms >= 1000)) throw new InvalidArgumentError('Give a second or more, such as 90s, 5m, 12h or 1d.');
  return ms;
}

const withSeed = (command: Command) =>
  command.option('--seed <number>', 'the same seed gives the same result', wholeNumber(0, 2 ** 31 - 1), 0);

export function registerAudienceCommands(program: Command) {
  withSeed(withTimeOptions(program.command('topics')))
    .description("print each post's topic or, without --json, each topic's top words and a typical post")
    .argument('<files...>', 'files or folders of posts')
    .option('--max-topics <count>', 'the most topics to find (default: 50)', wholeNumber(1, 2000))
    .action(async (files, options) => (await import('./audience-topics-action.ts')).topics(files, options));

  const audience = program.command('audience').description('learn what viewers engage with, and choose their slates');
  withSeed(audience.command('train'))
    .description('train a choice model on a log, and print its figures beside the baseline')
    .argument('<log>', LOG)
    .requiredOption('--out <folder>', 'where to write the model', outputFolder)
    .option('--posts <file>', 'the posts that the log names, which are clustered into topics')
    .option('--max-topics <count>', 'the most topics to find in them (default: 50)', wholeNumber(1, 200))
    .addOption(
      new Option('--period <length>', 'such as 5m or 12h').argParser(toDurationMs).default(12 * UNITS_MS.h, '12h'),
    )
    .option(
      '--periods <count>',
      'train on the busiest run of so many (default: all, or 14 with no impressions)',
      wholeNumber(3, 1e6),
    )
    .option('--from <time>', 'leave out all that is earlier')
    .option('--to <time>', 'leave out all from this time on')
    .addOption(
      new Option('--kind <kind>', 'the engagement to predict')
        .choices(['all', 'like', 'reply', 'repost', 'quote'])
        .default('all'),
    )
    .option(
      '--min-activity <count>',
      'leave out viewers with fewer impressions or, with none logged, engagements',
      wholeNumber(0, 1e9),
      0,
    )
    .addOption(new Option('--variant <name>', 'the model').choices(['best', 'published', 'logistic']).default('best'))
    .option(
      '--set <name=values>',
      'a setting, or several values to try, such as filters=5,20; may be repeated',
      collect,
    )
    .action(async (log, options) => (await import('./audience-train-action.ts')).train(log, options));

  audience
    .command('recommend')
    .description("print each viewer's slate of topics for the period after a log")
    .argument('<log>', LOG)
    .requiredOption('--model <folder>', 'as `audience train` wrote it')
    .option('--size <count>', 'topics in a slate', wholeNumber(1, 200), 5)
    .option('--posts <file>', "the model's posts, with any new ones that the log names")
    .option('--value <topic=number>', 'what an engagement with a topic is worth (default: 1); may be repeated', collect)
    .action(async (log, options) => (await import('./audience-recommend-action.ts')).recommendSlates(log, options));
}
