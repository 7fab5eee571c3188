import { Argument, type Command, Option } from '@commander-js/extra-typings';
import { METHOD_NAMES } from '../../../contract/methods.ts';
import { SIDES } from '../../../contract/review.ts';
import { GENETIC_CODE, GENOME, longCommand } from '../options.ts';
import { lazyRunner } from '../runner.ts';

const run = lazyRunner(() => import('./handlers.ts'));

export function addReviewingCommands(program: Command): void {
  program
    .command('decide <project> <decisions>')
    .description('apply a table of decisions: protein, GO id, accept|reject, optional comment')
    .action((file, decisions) => run('decide', { file, decisions }));

  program
    .command('undo <project>')
    .description('take back the last action')
    .action((file) => run('undo', { file }));

  program
    .command('redo <project>')
    .description('repeat the last undone action')
    .action((file) => run('redo', { file }));

  program
    .command('import-decisions <project> <decisions>')
    .description("merge a colleague's exported decisions")
    .addOption(
      new Option('--keep <side>', 'whose decision stands in a conflict; "both" leaves it to be settled later').choices(
        SIDES,
      ),
    )
    .action((file, decisions, options) => run('importDecisions', { ...options, file, decisions }));

  program
    .command('conflicts <project>')
    .description('list the open conflicts between decisions, or settle some')
    .option('--keep <ids...>', 'the decisions that are to stand')
    .action((file, options) => run('conflicts', { ...options, file }));

  program
    .command('salvage <project>')
    .description('save the decisions that can be read from a damaged project')
    .requiredOption('--out <file>', 'a decision file, or - for standard output')
    .option('--force', 'replace an existing file')
    .action((file, options) => run('salvageProject', { ...options, file }));

  program
    .command('settings <project>')
    .description("show or change a project's export settings and curator")
    .option('--prefix <name>', 'GAF column 1')
    .option('--group <name>', 'GAF column 15')
    .option('--method-reference <id>', 'GAF column 6: a PMID or DOI')
    .option('--threshold <score>', `the least score of an unreviewed row, or "default"`, (text) =>
      text === 'default' ? ('default' as const) : Number(text.replace(',', '.')),
    )
    .option('--experiments-only', "keep only rows that rest on a donor's experiment or a curator's citation")
    .option('--no-experiments-only', 'keep rows on any evidence')
    .option('--curator <name>', 'your name in the decision log')
    .option('--orcid <id>', 'your ORCID iD')
    .action((file, options) => run('settings', { ...options, file }));

  longCommand(program, 'method', "list a project's reconciliation methods, or switch to one and keep the decisions")
    .argument('<project>')
    .addArgument(new Argument('[name]').choices(METHOD_NAMES))
    .action((file, name, options) => run('method', { ...options, file, name }));

  longCommand(program, 'upgrade', "move a project's decisions to a new reference, GO release or gene models")
    .argument('<old>')
    .addOption(GENOME)
    .addOption(GENETIC_CODE)
    .option(
      '--reference <dir>',
      'the reference to annotate with (default: the default one, unless the new project exists already)',
    )
    .option('--proteins <file>', "new gene models: FASTA, GenBank or GFF3 (default: the old project's proteins)")
    .requiredOption('--project <file>', 'the new project')
    .option('--apply', 'carry it out (default: only a preview)')
    .action((file, options) => run('upgrade', { ...options, file }));
}
