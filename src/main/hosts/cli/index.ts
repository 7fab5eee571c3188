// Each area has a folder: commands.ts defines the options, and handlers.ts calls the engine.
import { Command, CommanderError } from '@commander-js/extra-typings';
import { host } from '../installation.ts';
import { addExchangeCommands } from './exchange/commands.ts';
import { addMakingCommands } from './making/commands.ts';
import { addModelCommands } from './models/commands.ts';
import { addReferenceCommands } from './reference/commands.ts';
import { addReviewingCommands } from './reviewing/commands.ts';
import { watchStandardStreams } from './streams.ts';
import { addTableCommands } from './tables/commands.ts';

const program = new Command('ontoscribe')
  .description("Annotate a genome's proteins with Gene Ontology terms, offline. Any input may be gzipped.")
  .version(host.version)
  .showHelpAfterError('(add --help for usage)')
  // Exiting at once would hide a failure to write the help.
  .exitOverride();

addMakingCommands(program);
addReviewingCommands(program);
addExchangeCommands(program);
addReferenceCommands(program);
addTableCommands(program);
addModelCommands(program);

// If the launcher is killed, the work must not go on unseen and keep its files locked.
process.on('disconnect', () => process.kill(process.pid, 'SIGKILL'));
process.channel?.unref();

watchStandardStreams();
await program.parseAsync().catch((error) => {
  if (!(error instanceof CommanderError)) throw error;
  process.exitCode ||= error.exitCode;
});
