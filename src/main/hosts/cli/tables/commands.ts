import { type Command, Option } from '@commander-js/extra-typings';
import { MEASURE_NAMES } from '../../../contract/encoders.ts';
import { METHOD_NAMES } from '../../../contract/methods.ts';
import { FORCE, longCommand, METHOD, ONTOLOGY, OUT } from '../options.ts';
import { lazyRunner } from '../runner.ts';

const run = lazyRunner(() => import('./handlers.ts'));

const TRUTH = new Option('--truth <file>', 'GAF, or a table of proteins and GO ids').makeOptionMandatory();
const ELECTRONIC = new Option('--with-electronic', 'count IEA rows as truth for scores');
const TRAINING = new Option(
  '--annotations <file>',
  'training annotations, for term sizes and information (default: the truth)',
);
const ACCRETION = new Option('--ia <file>', "each term's information accretion, as CAFA gives it");
const AS_JSON = new Option('--json', 'print everything, as JSON');

export function addTableCommands(program: Command): void {
  longCommand(program, 'reconcile', "make any tool's scores consistent with GO")
    .argument('<scores>')
    .addOption(OUT)
    .addOption(FORCE)
    .addOption(ONTOLOGY)
    .addOption(METHOD)
    .option('--annotations <file>', 'known annotations, for the priors of the Bayesian methods and clr')
    .option(
      '--train-scores <file>',
      "the same tool's out-of-fold scores for those proteins, for bpal, bpalf, nbal and clr",
    )
    .action((scores, options) => run('reconcile', { ...options, scores }));

  longCommand(program, 'evaluate', 'measure scores, or the rows of a GAF, against known annotations')
    .argument('<scores>')
    .option('--gaf', 'it is a GAF, or a table without scores (default for a name that ends in .gaf)')
    .option(
      '--experiments <file>',
      "for a GAF: the truth of experiments alone (default: the truth's experimental rows)",
    )
    .addOption(TRUTH)
    .addOption(ELECTRONIC)
    .addOption(TRAINING)
    .addOption(ACCRETION)
    .addOption(AS_JSON)
    .addOption(ONTOLOGY)
    .action((scores, options) => run('evaluate', { ...options, scores }));

  longCommand(program, 'compare', "test which of a project's methods, or of several score tables, are better")
    .argument('<files...>')
    .addOption(TRUTH)
    .addOption(ELECTRONIC)
    .addOption(TRAINING)
    .addOption(ACCRETION)
    .addOption(AS_JSON)
    .option('--ontology <obo>', 'the Gene Ontology, when the files are score tables')
    .option('--test-truth <file>', 'the test set that must confirm each win (default: a random half of the truth)')
    .addOption(
      new Option('--methods <names...>', "the project's methods to compare (default: all)").choices(METHOD_NAMES),
    )
    .action((files, options) => run('compare', { ...options, files }));

  longCommand(program, 'enrich', "find the terms of a project's GAF that are enriched in a list of genes")
    .argument('<project>')
    .argument('<genes>')
    .addOption(OUT)
    .addOption(FORCE)
    .option('--background <file>', 'the genes that could have been listed (default: all)')
    .action((project, genes, options) => run('enrich', { ...options, project, genes }));

  program
    .command('pathways <project> [term]')
    .description('list the pathways that are complete or nearly so, or the steps of one process or complex')
    .addOption(OUT)
    .addOption(FORCE)
    .action((project, term, options) => run('pathways', { ...options, project, term }));

  longCommand(program, 'similarity', 'score how alike pairs of GO terms, or of proteins, are')
    .argument('<pairs>')
    .addOption(OUT)
    .addOption(FORCE)
    .addOption(
      new Option('--measure <name>', 'how to compare two terms').choices(MEASURE_NAMES).default('resnik' as const),
    )
    .addOption(ONTOLOGY)
    .option('--annotations <file>', "known annotations: the proteins' terms, and each term's information content")
    .option('--vectors <file>', 'term vectors, for cosine and hybrid')
    .action((pairs, options) => run('similarity', { ...options, pairs }));
}
