import { Argument, Command, InvalidArgumentError, Option } from 'commander';
import { BACKEND_NAMES } from '../../contract/compute.ts';
import { DEFAULT_BERT, ENCODER_NAMES, MEASURE_NAMES } from '../../contract/encoders.ts';
import { DEFAULT_METHOD, METHOD_NAMES } from '../../contract/methods.ts';
import { EXPORT_FORMATS } from '../../contract/review.ts';
import { parseTaxonId } from '../../engine/formats/identifiers.ts';
import { host } from '../installation.ts';

type Commands = typeof import('./commands.ts');

/** The engine is loaded only once the arguments are good, so that `--help` is instant. */
function run(name: keyof Commands): (...args: unknown[]) => Promise<void> {
  return async (...args) => {
    const [commands, { runInTerminal }] = await Promise.all([import('./commands.ts'), import('./terminal.ts')]);
    await runInTerminal((task) => (commands[name] as (...all: unknown[]) => Promise<void>)(task, ...args));
  };
}

function integerFrom(least: number, most: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from ${least} to ${most}.`);
  };
}

function taxon(text: string): number {
  const id = parseTaxonId(text);
  if (id === undefined) throw new InvalidArgumentError('Give NCBI taxon ids, such as 4896.');
  return id;
}

const program = new Command('ontoscribe')
  .description("Annotate a genome's proteins with Gene Ontology terms, offline. Any input may be gzipped.")
  .version(host.version)
  .showHelpAfterError('(add --help for usage)');

function longCommand(parent: Command, usage: string, description: string): Command {
  return parent
    .command(usage)
    .description(description)
    .optionsGroup('Computing:')
    .option('--threads <n>', 'worker threads (default: one for each core, up to 8)', integerFrom(1, 256))
    .option('--seed <n>', 'seed of any randomness (default: 1)', integerFrom(0, 2 ** 31 - 1))
    .addOption(
      new Option('--backend <name>', 'back end of the network (default: the first that works)').choices(BACKEND_NAMES),
    )
    .optionsGroup('Options:');
}

function writing(command: Command): Command {
  return command
    .requiredOption('--out <file>', 'where to write; "-" is standard output')
    .option('--force', 'replace an existing file');
}

longCommand(
  program.command('reference').description('make references'),
  'build',
  'build a reference from GO and annotated proteins',
)
  .requiredOption('--ontology <obo>', 'the Gene Ontology, such as go-basic.obo')
  .requiredOption('--sequences <fasta>', 'the annotated proteins')
  .requiredOption('--annotations <file>', 'their annotations: GAF, or a table of proteins and GO ids')
  .option('--taxa <dir>', "GO's taxon constraints and NCBI's lineages")
  .requiredOption('--out <dir>', 'the new reference folder')
  .addOption(new Option('--sample', 'mark it as the starter reference').hideHelp())
  .action(run('build'));

const methodOption = (): Option =>
  new Option('--method <name>', 'how to reconcile').choices(METHOD_NAMES).default(DEFAULT_METHOD);

function makingProject(command: Command): Command {
  return command
    .option('--taxon <id>', "the organism's NCBI taxon id", taxon)
    .option('--lineage <ids>', "NCBI ids, root first; overrides the reference's lineage", (text) =>
      text
        .trim()
        .split(/[,;\s]+/)
        .map(taxon),
    )
    .addOption(methodOption())
    .requiredOption('--project <file>', 'the project to make, or to resume')
    .option('--gaf <file>', 'also export a GAF')
    .option('--force', 'replace an existing GAF (never a project)');
}

makingProject(longCommand(program, 'annotate [fasta]', "predict and reconcile GO terms for a genome's proteins"))
  .option('--reference <dir>', 'the reference folder (default: $ONTOSCRIBE_REFERENCE)')
  .option('--sample', 'annotate the built-in sample, to try Ontoscribe')
  .action(run('annotateGenome'));

const collect = (files: string, earlier: string[] = []): string[] => [...earlier, files];

makingProject(longCommand(program, 'learn', 'predict GO terms from your own data on a partly annotated organism'))
  .requiredOption('--ontology <obo>', 'the Gene Ontology')
  .requiredOption('--annotations <file>', 'what is known: GAF, or a table of proteins and GO ids')
  .option('--features <table>', 'numbers for each protein, or pairs such as protein and domain (repeatable)', collect)
  .option('--expression <table>', 'expression levels for each protein (repeatable)', collect)
  .option('--network <table>', 'pairs of interacting proteins, with optional weights (repeatable)', collect)
  .option('--taxa <dir>', "GO's taxon constraints and NCBI's lineages")
  .option('--terms <n>', 'learn only a seeded sample of terms, with their ancestors', integerFrom(1, 1_000_000))
  .addOption(new Option('--keep-all', 'store every score, also those below 0.01').implies({ floor: 0 }))
  .action(run('learnFromData'));

longCommand(
  program,
  'method <project>',
  "list a project's reconciliation methods, or switch to one and keep the decisions",
)
  .addArgument(new Argument('[name]').choices(METHOD_NAMES))
  .action(run('method'));

writing(longCommand(program, 'export <project>', 'write annotations, scores or decisions'))
  .addOption(new Option('--format <name>', 'what to write').choices(EXPORT_FORMATS).default('gaf'))
  .action(run('exportFile'));

program
  .command('decide <project> <decisions>')
  .description('apply a table of decisions: protein, GO id, accept|reject, optional comment')
  .action(run('decide'));
program.command('undo <project>').description('take back the last action').action(run('undo'));
program.command('redo <project>').description('repeat the last undone action').action(run('redo'));
program
  .command('import-decisions <project> <decisions>')
  .description("merge a colleague's exported decisions")
  .addOption(new Option('--keep <side>', 'whose decision stands in a conflict').choices(['mine', 'theirs']))
  .action(run('importDecisions'));
program
  .command('settings <project>')
  .description("show or change a project's export settings and curator")
  .option('--prefix <name>', 'GAF column 1')
  .option('--group <name>', 'GAF column 15')
  .option('--method-reference <id>', 'GAF column 6: a PMID or DOI')
  .option('--curator <name>', 'your name in the decision log')
  .option('--orcid <id>', 'your ORCID iD')
  .action(run('settings'));

writing(longCommand(program, 'search <fasta>', "find homologs in a reference, as BLAST's 12-column table"))
  .requiredOption('--reference <dir>', 'the reference folder')
  .action(run('searchReference'));

writing(longCommand(program, 'reconcile <scores>', "make any tool's scores consistent with GO"))
  .requiredOption('--ontology <obo>', 'the Gene Ontology')
  .addOption(methodOption())
  .option('--annotations <file>', 'known annotations, for the priors of the Bayesian methods and clr')
  .option(
    '--train-scores <file>',
    "the same tool's out-of-fold scores for those proteins, for bpal, bpalf, nbal and clr",
  )
  .action(run('reconcile'));

function measuring(command: Command): Command {
  return command
    .requiredOption('--truth <file>', 'GAF, or a table of proteins and GO ids')
    .option('--annotations <file>', 'training annotations, for term sizes and information (default: the truth)')
    .option('--ia <file>', "each term's information accretion, as CAFA gives it")
    .option('--json', 'print everything, as JSON');
}

measuring(longCommand(program, 'evaluate <scores>', 'measure scores against known annotations'))
  .requiredOption('--ontology <obo>', 'the Gene Ontology')
  .action(run('evaluate'));

measuring(
  longCommand(
    program,
    'compare <files...>',
    "test which of a project's methods, or of several score tables, are better",
  ),
)
  .option('--ontology <obo>', 'the Gene Ontology, when the files are score tables')
  .option('--test-truth <file>', 'the test set that must confirm each win (default: a random half of the truth)')
  .addOption(
    new Option('--methods <names...>', "the project's methods to compare (default: all)").choices(METHOD_NAMES),
  )
  .action(run('compare'));

writing(longCommand(program, 'encode', 'learn a vector for each GO term; an --out that ends in .txt is word2vec text'))
  .addOption(new Option('--encoder <name>', 'the model').choices(ENCODER_NAMES).makeOptionMandatory())
  .requiredOption('--ontology <obo>', 'the Gene Ontology')
  .option('--annotations <file>', 'known annotations, whose information content chooses the training pairs')
  .option('--model <name>', 'the pretrained BERT: a folder, or a Hugging Face name to download', DEFAULT_BERT)
  .option('--dimensions <n>', 'numbers in a vector (default: 128)', integerFrom(2, 768))
  .action(run('encode'));

writing(longCommand(program, 'similarity <pairs>', 'score how alike pairs of GO terms, or of proteins, are'))
  .addOption(new Option('--measure <name>', 'how to compare two terms').choices(MEASURE_NAMES).default('resnik'))
  .requiredOption('--ontology <obo>', 'the Gene Ontology')
  .option('--annotations <file>', "known annotations: the proteins' terms, and each term's information content")
  .option('--vectors <file>', 'term vectors, for cosine and hybrid')
  .action(run('similarity'));

program
  .command('doctor')
  .description('say which back end is used, and why not the others')
  .option('--json', 'print JSON')
  .action(run('doctor'));

// If the launcher is killed, the work must not go on unseen and keep its files locked.
process.on('disconnect', () => process.kill(process.pid, 'SIGKILL'));
process.channel?.unref();

await program.parseAsync();
