import type { Command } from 'commander';
import { wholeNumber, withTimeOptions } from './arguments.ts';

const actions = () => import('./core-actions.ts');

/** The commands that use the data folder, through the core that is running there if one is. */
export function registerCoreCommands(program: Command) {
  withTimeOptions(program.command('import'))
    .description('store and score posts, for the console')
    .argument('<files...>', 'files or folders of posts')
    .option('--match <match>', 'a match file, or "Arsenal v Newcastle" (default: the stored matches of their hours)')
    .action(async (files, options) => (await actions()).importFiles(files, options));

  program
    .command('serve')
    .description('run without a window, and print the address of the console')
    .option(
      '--port <port>',
      'the port to listen on; 0 picks a free one (default: the last one used)',
      wholeNumber(0, 65_535),
    )
    .action(async (options) => (await actions()).serve(options));
}
