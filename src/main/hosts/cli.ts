import { Command, CommanderError } from 'commander';
import { routeFetch } from '../base/network/connections.ts';
import manifest from '../../../package.json' with { type: 'json' };
import { keepCompiledCode } from '../base/compile-cache.ts';
import { InputError, messageOf } from '../base/errors.ts';
import { registerAudienceCommands } from './cli/audience-commands.ts';
import { registerCoreCommands } from './cli/core-commands.ts';
import { registerFileCommands } from './cli/file-commands.ts';
import { registerModelCommands } from './cli/model-commands.ts';
import { oneLine, tell } from './cli/output.ts';
import { registerUpkeepCommands } from './cli/upkeep-commands.ts';

const BAD_INPUT = 2;

// A reader such as `head` may stop before we do.
process.stdout.on('error', (error: NodeJS.ErrnoException) => process.exit(error.code === 'EPIPE' ? 0 : 1));

keepCompiledCode();
routeFetch();

const program = new Command('touchline').description(manifest.description).version(manifest.version).exitOverride();
program.option('--json', 'print one JSON object a line');
program.configureHelp({ showGlobalOptions: true });
// `--json` may stand before or after the command, and each command reads it as its own.
program.hook('preAction', (_program, command) => void command.setOptionValue('json', program.opts().json));

registerFileCommands(program);
registerCoreCommands(program);
registerAudienceCommands(program);
registerModelCommands(program);
registerUpkeepCommands(program);

try {
  await program.parseAsync(process.argv, { from: 'node' });
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode && BAD_INPUT;
  } else {
    tell(`touchline: ${oneLine(messageOf(error))}`);
    process.exitCode = error instanceof InputError ? BAD_INPUT : 1;
  }
}
