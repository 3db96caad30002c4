import type { Command } from 'commander';
import { DEDICATED, wholeNumber, withTimeOptions } from './arguments.ts';

const actions = () => import('./core-actions.ts');

/** The commands that use the data folder, through the core that is running there if one is. */
export function registerCoreCommands(program: Command) {
  withTimeOptions(program.command('import'))
    .description('store and score posts, for the console')
    .argument('<files...>', 'files or folders of posts')
    .option('--match <match>', 'a match file, or "Arsenal v Newcastle" (default: the stored matches of their hours)')
    .option(...DEDICATED)
    .action(async (files, options) => (await actions()).importFiles(files, options));

  program
    .command('imports')
    .description('list the imports, latest first')
    .action(async (options) => (await actions()).listImports(options));

  program
    .command('remove-import')
    .description('take back an import, keeping the posts that another import or a source also gave')
    .argument('<id>', 'as "imports" lists it', wholeNumber(1, Number.MAX_SAFE_INTEGER))
    .action(async (id, options) => (await actions()).removeImport(id, options));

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
