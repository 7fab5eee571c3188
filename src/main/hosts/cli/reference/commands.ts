import { type Command, Option } from '@commander-js/extra-typings';
import {
  collect,
  FORCE,
  integerFrom,
  longCommand,
  ONTOLOGY,
  OUT,
  REFERENCE,
  SEQUENCE_ANNOTATIONS,
  SEQUENCES,
  TAXA,
} from '../options.ts';
import { lazyRunner } from '../runner.ts';

const run = lazyRunner(() => import('./handlers.ts'));

const VECTORS = new Option('--vectors <file>', 'term vectors from any encoder (default: trained on the way)');
const PROTEIN_MODEL = new Option(
  '--protein-model <name>',
  'also learn from ESM-2: a folder, or a name such as facebook/esm2_t6_8M_UR50D',
);
const OUT_FOLDER = new Option('--out <dir>', 'the new reference folder').makeOptionMandatory();

const DEFAULT_FOLDER = new Option(
  '--out <dir>',
  'the new reference folder (default: where "annotate" looks by itself)',
);

export function addReferenceCommands(program: Command): void {
  const reference = program.command('reference').description('make references');

  longCommand(reference, 'fetch', "download GO, NCBI's taxonomy and Swiss-Prot, and build a reference")
    .addOption(VECTORS)
    .addOption(PROTEIN_MODEL)
    .addOption(DEFAULT_FOLDER)
    .option(
      '--species <codes>',
      "also take GO's GAFs of these species, such as ARATH,HUMAN, for their relations and NOT",
      (text) => text.toUpperCase().split(/[,\s]+/),
    )
    .option('--from <dir>', 'a folder that holds the downloads already, for a computer with no network')
    .option('--mirror <url>', 'an address that serves all the files, in place of their publishers')
    .option(
      '--timeout <seconds>',
      'the silence after which a download is tried again (default: 60)',
      integerFrom(1, 3600),
    )
    .action((options) => run('fetchAndBuild', options));

  longCommand(reference, 'build', 'build a reference from GO and annotated proteins')
    .addOption(ONTOLOGY)
    .addOption(SEQUENCES)
    .addOption(SEQUENCE_ANNOTATIONS)
    .option('--more-annotations <file>', 'a further GAF or table (repeatable)', collect)
    .addOption(VECTORS)
    .addOption(PROTEIN_MODEL)
    .addOption(OUT_FOLDER)
    .addOption(TAXA)
    .addOption(new Option('--sample', 'mark it as the starter reference').hideHelp())
    .addOption(new Option('--ablations', 'also measure it with each source left out').hideHelp())
    .action((options) => run('build', options));

  reference
    .command('pack')
    .description(
      'write a reference as one checked file, for a computer with no network; a name that ends in .gz is compressed',
    )
    .argument('[dir]', 'the reference folder (default: the one that "annotate" uses)')
    .addOption(OUT)
    .addOption(FORCE)
    .action((folder, options) => run('pack', { ...options, reference: folder }));

  reference
    .command('unpack <file>')
    .description('check and install a packed reference')
    .addOption(DEFAULT_FOLDER)
    .action((file, options) => run('unpack', { ...options, file }));

  reference
    .command('sequences <dir>')
    .description("write a reference's proteins as FASTA, for another search tool")
    .addOption(OUT)
    .addOption(FORCE)
    .action((folder, options) => run('sequences', { ...options, reference: folder }));

  longCommand(program, 'search', "find homologs in a reference, as BLAST's 12-column table")
    .argument('<fasta>')
    .addOption(OUT)
    .addOption(FORCE)
    .addOption(REFERENCE)
    .action((fasta, options) => run('searchReference', { ...options, fasta }));

  program
    .command('doctor')
    .description('say which back end is used, and why not the others')
    .option('--json', 'print JSON')
    .action((options) => run('doctor', options));
}
