import { type Command, Option } from '@commander-js/extra-typings';
import { EXPORT_FORMATS } from '../../../contract/exports.ts';
import { FORCE, longCommand, ONTOLOGY_REFERENCE, OPTIONAL_ONTOLOGY, OUT, TAXA } from '../options.ts';
import { lazyRunner } from '../runner.ts';

const run = lazyRunner(() => import('./handlers.ts'));

export function addExchangeCommands(program: Command): void {
  longCommand(program, 'export', 'write annotations, genes, files for NCBI, scores or decisions')
    .argument('<project>')
    .addOption(OUT)
    .addOption(FORCE)
    .addOption(new Option('--format <name>', 'what to write').choices(EXPORT_FORMATS).default('gaf' as const))
    .option(
      '--gff <file>',
      'for gff3, genes, tbl and genbank: your own gene models; gff3 copies them with the terms added',
    )
    .option('--genome <fasta>', 'for the same: the contigs, where the project lacks their bases')
    .option('--locus-prefix <prefix>', 'for the same: number the genes anew, as PREFIX_00005')
    .option('--replace-names', "for the same: put the proposed names before the input's own")
    .option('--slim <name>', 'for slim: a subset of GO (default: goslim_generic)')
    .action((file, options) => run('exportFile', { ...options, file }));

  program
    .command('add-evidence <project> <files...>')
    .description(
      'add results of InterProScan, eggNOG-mapper, PANNZER or Blast2GO, a GAF or a table, as evidence to review',
    )
    .option('--trust', 'export their terms unless they are rejected')
    .action((file, results, options) => run('addResults', { ...options, file, results }));

  program
    .command('evidence <project>')
    .description("list, trust or remove other tools' results")
    .option('--trust <source>', 'export its terms unless they are rejected')
    .option('--distrust <source>', 'export only its accepted terms')
    .option('--remove <source>', 'take it out of the project')
    .action((file, options) => run('manageSources', { ...options, file }));

  program
    .command('name <project> <id>')
    .description("show or edit a gene's or a protein's names")
    .option('--product <name>')
    .option('--symbol <symbol>', 'empty for none')
    .option('--ec <numbers>', 'separated by commas; empty for none')
    .addOption(new Option('--reset', 'withdraw the edit').conflicts(['product', 'symbol', 'ec']))
    .action((file, id, options) => run('name', { ...options, file, id }));

  program
    .command('validate <gaf>')
    .description("apply GO's annotation rules to any GAF")
    .addOption(OPTIONAL_ONTOLOGY)
    .addOption(TAXA)
    .addOption(ONTOLOGY_REFERENCE)
    .option('--json', 'print JSON')
    .action((file, options) => run('validate', { ...options, file }));
}
