import { Argument, Command, Option } from 'commander';
import { ENCODER_NAMES, MEASURE_NAMES, PRESET_NAMES } from '../../contract/encoders.ts';
import { METHOD_NAMES } from '../../contract/methods.ts';
import { ANNOTATION_MODELS, LABEL_CUT_OFFS, SOURCES } from '../../contract/models.ts';
import { EXPORT_FORMATS } from '../../contract/review.ts';
import { host } from '../installation.ts';
import {
  annotated,
  building,
  choosingOntology,
  collect,
  integerFrom,
  longCommand,
  makingProject,
  measuring,
  methodOption,
  readingGenes,
  shard,
  withProject,
  writing,
} from './options.ts';

const GROUPS = {
  making: () => import('./commands/making.ts'),
  reviewing: () => import('./commands/reviewing.ts'),
  models: () => import('./commands/models.ts'),
  tables: () => import('./commands/tables.ts'),
};

/** A command's part of the engine is loaded only once the arguments are good, so that `--help` is instant. */
function run<Group extends keyof typeof GROUPS>(
  group: Group,
  name: keyof Awaited<ReturnType<(typeof GROUPS)[Group]>> & string,
): (...args: unknown[]) => Promise<void> {
  return async (...args) => {
    const [commands, { runInTerminal }] = await Promise.all([GROUPS[group](), import('./terminal.ts')]);
    await runInTerminal((task) => Reflect.get(commands, name)(task, ...args));
  };
}

const program = new Command('ontoscribe')
  .description("Annotate a genome's proteins with Gene Ontology terms, offline. Any input may be gzipped.")
  .version(host.version)
  .showHelpAfterError('(add --help for usage)');

const reference = program.command('reference').description('make references');

building(longCommand(reference, 'fetch', "download GO, NCBI's taxonomy and Swiss-Prot, and build a reference"))
  .option('--from <dir>', 'a folder that holds the downloads already, for a computer with no network')
  .option('--mirror <url>', 'an address that serves all the files, in place of their publishers')
  .option(
    '--timeout <seconds>',
    'the silence after which a download is tried again (default: 60)',
    integerFrom(1, 3600),
  )
  .action(run('models', 'fetchAndBuild'));

building(annotated(longCommand(reference, 'build', 'build a reference from GO and annotated proteins')))
  .option('--taxa <dir>', "GO's taxon constraints and NCBI's lineages")
  .addOption(new Option('--sample', 'mark it as the starter reference').hideHelp())
  .addOption(new Option('--ablations', 'also measure it with each source left out').hideHelp())
  .action(run('models', 'build'));

writing(
  reference.command('sequences <dir>').description("write a reference's proteins as FASTA, for another search tool"),
).action(run('models', 'sequences'));

makingProject(
  readingGenes(
    longCommand(
      program,
      'annotate [proteins]',
      'predict and reconcile GO terms for the proteins of a FASTA, GenBank or GFF3 file',
    ),
  ),
)
  .addOption(
    new Option('--without <source>', 'leave a source out, with a reference built with --ablations')
      .choices(SOURCES)
      .hideHelp(),
  )
  .option('--hits <tsv>', 'hits from DIAMOND, BLAST or MMseqs2, in place of the search')
  .option('--shard <I/N>', 'annotate only one of N parts, for "merge" to join', shard)
  .option('--reference <dir>', 'the reference folder (default: $ONTOSCRIBE_REFERENCE)')
  .option('--sample', 'annotate the built-in sample, to try Ontoscribe')
  .action(run('making', 'annotateGenome'));

withProject(program.command('merge <shards...>').description('join the shards of a run into a project')).action(
  run('making', 'merge'),
);

makingProject(
  choosingOntology(longCommand(program, 'import-scores <scores>', "make a project from any tool's score table")),
).action(run('making', 'importTable'));

readingGenes(
  longCommand(program, 'upgrade <old>', "move a project's decisions to a new reference, GO release or gene models"),
)
  .option('--reference <dir>', 'the reference to annotate with (default: the new project exists already)')
  .option('--proteins <file>', "new gene models: FASTA, GenBank or GFF3 (default: the old project's proteins)")
  .requiredOption('--project <file>', 'the new project')
  .option('--apply', 'carry it out (default: only a preview)')
  .action(run('making', 'upgrade'));

program
  .command('add-evidence <project> <files...>')
  .description('add results of InterProScan or eggNOG-mapper, a GAF or a score table, as evidence to review')
  .action(run('reviewing', 'addResults'));

choosingOntology(program.command('validate <gaf>').description("apply GO's annotation rules to any GAF"))
  .option('--json', 'print JSON')
  .action(run('tables', 'validate'));

makingProject(longCommand(program, 'learn', 'predict GO terms from your own data on a partly annotated organism'))
  .requiredOption('--ontology <obo>', 'the Gene Ontology')
  .requiredOption('--annotations <file>', 'what is known: GAF, or a table of proteins and GO ids')
  .option('--features <table>', 'numbers for each protein, or pairs such as protein and domain (repeatable)', collect)
  .option('--expression <table>', 'expression levels for each protein (repeatable)', collect)
  .option('--network <table>', 'pairs of interacting proteins, with optional weights (repeatable)', collect)
  .option('--taxa <dir>', "GO's taxon constraints and NCBI's lineages")
  .option('--terms <n>', 'learn only a seeded sample of terms, with their ancestors', integerFrom(1, 1_000_000))
  .addOption(new Option('--keep-all', 'store every score, also those below 0.01').implies({ floor: 0 }))
  .action(run('making', 'learnFromData'));

longCommand(
  program,
  'method <project>',
  "list a project's reconciliation methods, or switch to one and keep the decisions",
)
  .addArgument(new Argument('[name]').choices(METHOD_NAMES))
  .action(run('reviewing', 'method'));

writing(longCommand(program, 'export <project>', 'write annotations, scores or decisions'))
  .addOption(new Option('--format <name>', 'what to write').choices(EXPORT_FORMATS).default('gaf'))
  .option('--gff <file>', 'for gff3: your own file, to be copied with the terms added')
  .option('--slim <name>', 'for slim: a subset of GO (default: goslim_generic)')
  .action(run('reviewing', 'exportFile'));

program
  .command('decide <project> <decisions>')
  .description('apply a table of decisions: protein, GO id, accept|reject, optional comment')
  .action(run('reviewing', 'decide'));
program.command('undo <project>').description('take back the last action').action(run('reviewing', 'undo'));
program.command('redo <project>').description('repeat the last undone action').action(run('reviewing', 'redo'));
program
  .command('import-decisions <project> <decisions>')
  .description("merge a colleague's exported decisions")
  .addOption(new Option('--keep <side>', 'whose decision stands in a conflict').choices(['mine', 'theirs']))
  .action(run('reviewing', 'importDecisions'));
program
  .command('settings <project>')
  .description("show or change a project's export settings and curator")
  .option('--prefix <name>', 'GAF column 1')
  .option('--group <name>', 'GAF column 15')
  .option('--method-reference <id>', 'GAF column 6: a PMID or DOI')
  .option('--curator <name>', 'your name in the decision log')
  .option('--orcid <id>', 'your ORCID iD')
  .action(run('reviewing', 'settings'));

writing(longCommand(program, 'search <fasta>', "find homologs in a reference, as BLAST's 12-column table"))
  .requiredOption('--reference <dir>', 'the reference folder')
  .action(run('models', 'searchReference'));

writing(longCommand(program, 'reconcile <scores>', "make any tool's scores consistent with GO"))
  .requiredOption('--ontology <obo>', 'the Gene Ontology')
  .addOption(methodOption())
  .option('--annotations <file>', 'known annotations, for the priors of the Bayesian methods and clr')
  .option(
    '--train-scores <file>',
    "the same tool's out-of-fold scores for those proteins, for bpal, bpalf, nbal and clr",
  )
  .action(run('tables', 'reconcile'));

measuring(longCommand(program, 'evaluate <scores>', 'measure scores against known annotations'))
  .requiredOption('--ontology <obo>', 'the Gene Ontology')
  .action(run('tables', 'evaluate'));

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
  .action(run('tables', 'compare'));

writing(longCommand(program, 'encode', 'learn a vector for each GO term; an --out that ends in .txt is word2vec text'))
  .addOption(new Option('--encoder <name>', 'the model').choices(ENCODER_NAMES).makeOptionMandatory())
  .requiredOption('--ontology <obo>', 'the Gene Ontology')
  .option('--annotations <file>', 'known annotations, whose information content chooses the training pairs')
  .addOption(new Option('--preset <name>', "the sizes; the paper's need a GPU").choices(PRESET_NAMES).default('laptop'))
  .option('--model <name>', "the pretrained BERT: a folder, or a Hugging Face name to download (default: the preset's)")
  .option('--words <file>', "word2vec vectors for bilstm, as text or .bin (default: learned from GO's text)")
  .option('--dimensions <n>', "numbers in a vector (default: 128, or the paper's 768)", integerFrom(2, 768))
  .action(run('models', 'encode'));

annotated(
  longCommand(
    program,
    'experiment',
    'train an annotation model of Duong et al. on four fifths of the proteins, and test it on the rest',
  ),
)
  .addOption(
    new Option('--model <name>', 'a baseline, or the model with term vectors')
      .choices(ANNOTATION_MODELS)
      .makeOptionMandatory(),
  )
  .addOption(
    new Option('--labels <name>', "the paper's cut-offs").choices(Object.keys(LABEL_CUT_OFFS)).default('standard'),
  )
  .option('--network <table>', 'pairs of interacting proteins, for every model but deepgoseq')
  .option('--vectors <file>', 'term vectors, for the model "vectors"')
  .option('--protein-model <name>', 'also learn from ESM-2: a folder, or a Hugging Face name')
  .option('--steps <n>', 'training steps of 128 proteins (default: 1000)', integerFrom(1, 1_000_000))
  .option('--work <dir>', 'where to keep checkpoints, so that the same command goes on from them')
  .action(run('models', 'experiment'));

writing(longCommand(program, 'similarity <pairs>', 'score how alike pairs of GO terms, or of proteins, are'))
  .addOption(new Option('--measure <name>', 'how to compare two terms').choices(MEASURE_NAMES).default('resnik'))
  .requiredOption('--ontology <obo>', 'the Gene Ontology')
  .option('--annotations <file>', "known annotations: the proteins' terms, and each term's information content")
  .option('--vectors <file>', 'term vectors, for cosine and hybrid')
  .action(run('tables', 'similarity'));

program
  .command('doctor')
  .description('say which back end is used, and why not the others')
  .option('--json', 'print JSON')
  .action(run('models', 'doctor'));

// If the launcher is killed, the work must not go on unseen and keep its files locked.
process.on('disconnect', () => process.kill(process.pid, 'SIGKILL'));
process.channel?.unref();

await program.parseAsync();
