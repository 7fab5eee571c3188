import { type Command, Option } from '@commander-js/extra-typings';
import { EXPORT_FORMATS } from '../../../contract/review.ts';
import { FORCE, longCommand, ONTOLOGY_REFERENCE, OPTIONAL_ONTOLOGY, OUT, TAXA } from '../options.ts';
import { lazyRunner } from '../runner.ts';

const run = lazyRunner(() => import('./handlers.ts'));

export function addExchangeCommands(program: Command): void {
  longCommand(program, 'export', 'write annotations, scores or decisions')
    .argument('<project>')
    .addOption(OUT)
    .addOption(FORCE)
    .addOption(new Option('--format <name>', 'what to write').choices(EXPORT_FORMATS).default('gaf' as const))
    .option('--gff <file>', 'for gff3: your own file, to be copied with the terms added')
    .option('--slim <name>', 'for slim: a subset of GO (default: goslim_generic)')
    .action((file, options) => run('exportFile', { ...options, file }));

  program
    .command('add-evidence <project> <files...>')
    .description('add results of InterProScan or eggNOG-mapper, a GAF or a score table, as evidence to review')
    .action((file, results) => run('addResults', { file, results }));

  program
    .command('validate <gaf>')
    .description("apply GO's annotation rules to any GAF")
    .addOption(OPTIONAL_ONTOLOGY)
    .addOption(TAXA)
    .addOption(ONTOLOGY_REFERENCE)
    .option('--json', 'print JSON')
    .action((file, options) => run('validate', { ...options, file }));
}
