// Options that several commands share, and the parsers of their values.
import { type Command, InvalidArgumentError, Option } from 'commander';
import { BACKEND_NAMES } from '../../contract/compute.ts';
import { DEFAULT_METHOD, METHOD_NAMES } from '../../contract/methods.ts';
import { parseTaxonId } from '../../engine/formats/text/identifiers.ts';

export function integerFrom(least: number, most: number): (text: string) => number {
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

export function longCommand(parent: Command, usage: string, description: string): Command {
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

export function writing(command: Command): Command {
  return command
    .requiredOption('--out <file>', 'where to write; "-" is standard output')
    .option('--force', 'replace an existing file');
}

export function building(command: Command): Command {
  return command
    .option('--vectors <file>', 'term vectors from any encoder (default: trained on the way)')
    .option('--protein-model <name>', 'also learn from ESM-2: a folder, or a name such as facebook/esm2_t6_8M_UR50D')
    .requiredOption('--out <dir>', 'the new reference folder');
}

export function annotated(command: Command): Command {
  return command
    .requiredOption('--ontology <obo>', 'the Gene Ontology, such as go-basic.obo or go-basic.json')
    .requiredOption('--sequences <file>', "the annotated proteins: FASTA, or UniProt's flat file")
    .option(
      '--annotations <file>',
      "their annotations: GAF, or a table of proteins and GO ids (default: the flat file's)",
    );
}

export const methodOption = (): Option =>
  new Option('--method <name>', 'how to reconcile').choices(METHOD_NAMES).default(DEFAULT_METHOD);

export function makingProject(command: Command): Command {
  return withProject(command)
    .option('--taxon <id>', "the organism's NCBI taxon id", taxon)
    .option('--lineage <ids>', "NCBI ids, root first; overrides the reference's lineage", (text) =>
      text
        .trim()
        .split(/[,;\s]+/)
        .map(taxon),
    )
    .addOption(methodOption());
}

export function withProject(command: Command): Command {
  return command
    .requiredOption('--project <file>', 'the project to make, or to resume')
    .option('--gaf <file>', 'also export a GAF')
    .option('--force', 'replace an existing GAF (never a project)');
}

export function readingGenes(command: Command): Command {
  return command
    .option('--genome <fasta>', 'the contigs, when the proteins come from GFF3')
    .option(
      '--genetic-code <n>',
      "NCBI's table, for a CDS that names none (default: the organism's)",
      integerFrom(1, 33),
    );
}

export function choosingOntology(command: Command): Command {
  return command
    .option('--ontology <obo>', 'the Gene Ontology')
    .option('--taxa <dir>', "GO's taxon constraints and NCBI's lineages")
    .option('--reference <dir>', 'a reference to take both from');
}

export function shard(text: string): [number, number] {
  const [index, count] = (/^(\d+)\/(\d+)$/.exec(text) ?? []).slice(1).map(Number);
  if (index >= 1 && index <= count) return [index, count];
  throw new InvalidArgumentError('Give I/N, with I from 1 to N.');
}

export const collect = (files: string, earlier: string[] = []): string[] => [...earlier, files];

export function measuring(command: Command): Command {
  return command
    .requiredOption('--truth <file>', 'GAF, or a table of proteins and GO ids')
    .option('--annotations <file>', 'training annotations, for term sizes and information (default: the truth)')
    .option('--ia <file>', "each term's information accretion, as CAFA gives it")
    .option('--json', 'print everything, as JSON');
}
