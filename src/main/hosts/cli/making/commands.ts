import { type Command, InvalidArgumentError, Option } from '@commander-js/extra-typings';
import type { MethodName } from '../../../contract/methods.ts';
import { ABLATED_SOURCES } from '../../../contract/models.ts';
import { parseTaxonId } from '../../../engine/formats/text/identifiers.ts';
import {
  type ComputeFlags,
  collect,
  GENETIC_CODE,
  GENOME,
  integerFrom,
  longCommand,
  METHOD,
  ONTOLOGY,
  ONTOLOGY_REFERENCE,
  OPTIONAL_ONTOLOGY,
  REFERENCE,
  TAXA,
} from '../options.ts';
import { lazyRunner } from '../runner.ts';

const run = lazyRunner(() => import('./handlers.ts'));

const PROJECT = new Option('--project <file>', 'the project to make, or to resume').makeOptionMandatory();
const GAF = new Option('--gaf <file>', 'also export a GAF');
const FORCE_GAF = new Option('--force', 'replace an existing GAF (never a project)');

type ProjectFlags = ComputeFlags & {
  project: string;
  gaf?: string;
  force?: true;
  taxon?: number;
  lineage?: number[];
  method: MethodName;
};

function projectCommand(parent: Command, name: string, description: string): Command<[], ProjectFlags> {
  return longCommand(parent, name, description)
    .addOption(PROJECT)
    .addOption(GAF)
    .addOption(FORCE_GAF)
    .option('--taxon <id>', "the organism's NCBI taxon id", parseTaxon)
    .option('--lineage <ids>', "NCBI ids, root first; overrides the reference's lineage", (text) =>
      text
        .trim()
        .split(/[,;\s]+/)
        .map(parseTaxon),
    )
    .addOption(METHOD);
}

export function addMakingCommands(program: Command): void {
  projectCommand(
    program,
    'annotate',
    'predict and reconcile GO terms for the proteins of a FASTA, GenBank, EMBL, GFF3 or GTF file',
  )
    .argument('[proteins]')
    .addOption(GENOME)
    .addOption(GENETIC_CODE)
    .addOption(
      new Option('--without <source>', 'leave a source out, with a reference built with --ablations')
        .choices(ABLATED_SOURCES)
        .hideHelp(),
    )
    .option('--hits <tsv>', 'hits from DIAMOND, BLAST or MMseqs2, in place of the search')
    .option('--shard <I/N>', 'annotate only one of N parts, for "merge" to join', parseShard)
    .addOption(REFERENCE)
    .option('--sample', 'annotate the built-in sample, to try Ontoscribe')
    .action((fasta, options) => run('annotateGenome', { ...options, fasta }));

  program
    .command('merge <shards...>')
    .description('join the shards of a run into a project')
    .addOption(PROJECT)
    .addOption(GAF)
    .addOption(FORCE_GAF)
    .action((shards, options) => run('merge', { ...options, shards }));

  projectCommand(program, 'learn', 'predict GO terms from your own data on a partly annotated organism')
    .addOption(ONTOLOGY)
    .requiredOption('--annotations <file>', 'what is known: GAF, or a table of proteins and GO ids')
    .option('--features <table>', 'numbers for each protein, or pairs such as protein and domain (repeatable)', collect)
    .option('--expression <table>', 'expression levels for each protein (repeatable)', collect)
    .option('--network <table>', 'pairs of interacting proteins, with optional weights (repeatable)', collect)
    .addOption(TAXA)
    .option('--terms <n>', 'learn only a seeded sample of terms, with their ancestors', integerFrom(1, 1_000_000))
    .option('--keep-all', 'store every score, also those below 0.01')
    .action(({ keepAll, ...options }) => run('learnFromData', { ...options, floor: keepAll ? 0 : undefined }));

  projectCommand(program, 'import-scores', "make a project from any tool's score table")
    .argument('<scores>')
    .addOption(OPTIONAL_ONTOLOGY)
    .addOption(TAXA)
    .addOption(ONTOLOGY_REFERENCE)
    .action((file, options) => run('importTable', { ...options, file }));
}

function parseTaxon(text: string): number {
  const id = parseTaxonId(text);
  if (id === undefined) throw new InvalidArgumentError('Give NCBI taxon ids, such as 4896.');
  return id;
}

function parseShard(text: string): [number, number] {
  const [index, count] = (/^(\d+)\/(\d+)$/.exec(text) ?? []).slice(1).map(Number);
  if (index >= 1 && index <= count) return [index, count];
  throw new InvalidArgumentError('Give I/N, with I from 1 to N.');
}
