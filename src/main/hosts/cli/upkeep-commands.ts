import { Argument, type Command } from 'commander';

const actions = () => import('./upkeep-actions.ts');

export function registerUpkeepCommands(program: Command) {
  program
    .command('backup')
    .description('back up the database into the data folder, even while Touchline runs')
    .action(async (options) => (await actions()).backup(options));

  program
    .command('restore')
    .description('replace the database with a backup, and keep the old one as a backup in turn')
    .argument('<file>', 'a backup')
    .action(async (file, options) => (await actions()).restoreFrom(file, options));

  program
    .command('rotate-token')
    .description('replace a token, and cut off whatever uses the old one')
    .addArgument(new Argument('<which>').choices(['desk', 'output', 'posts']))
    .action(async (which, options) => (await actions()).rotateToken(which, options));

  program
    .command('doctor')
    .description(
      'check the runtime, the database, the network, the models and the encoder, and try each GPU provider afresh',
    )
    .action(async (options) => (await import('./doctor-action.ts')).doctor(options));
}
