// Options that commands of several areas share, and the parsers of their values.
import { type Command, InvalidArgumentError, Option } from '@commander-js/extra-typings';
import { BACKEND_NAMES, type BackendName } from '../../contract/compute.ts';
import { DEFAULT_METHOD, METHOD_NAMES } from '../../contract/methods.ts';

export function integerFrom(least: number, most: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from ${least} to ${most}.`);
  };
}

/** The parser of a repeatable option. */
export const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

export type ComputeFlags = { threads?: number; seed?: number; backend?: BackendName };

export function longCommand(parent: Command, name: string, description: string): Command<[], ComputeFlags> {
  return parent
    .command(name)
    .description(description)
    .optionsGroup('Computing:')
    .option('--threads <n>', 'worker threads (default: one for each core, up to 8)', integerFrom(1, 256))
    .option('--seed <n>', 'seed of any randomness (default: 1)', integerFrom(0, 2 ** 31 - 1))
    .addOption(
      new Option('--backend <name>', 'back end of the network (default: the first that works)').choices(BACKEND_NAMES),
    )
    .optionsGroup('Options:');
}

export const OUT = new Option('--out <file>', 'where to write; "-" is standard output').makeOptionMandatory();
export const FORCE = new Option('--force', 'replace an existing file');
export const METHOD = new Option('--method <name>', 'how to reconcile').choices(METHOD_NAMES).default(DEFAULT_METHOD);

export const ONTOLOGY = new Option(
  '--ontology <obo>',
  'the Gene Ontology, such as go-basic.obo or go-basic.json',
).makeOptionMandatory();
export const TAXA = new Option('--taxa <dir>', "GO's taxon constraints and NCBI's lineages");
export const OPTIONAL_ONTOLOGY = new Option('--ontology <obo>', 'the Gene Ontology');
export const ONTOLOGY_REFERENCE = new Option('--reference <dir>', 'a reference to take both from');

export const SEQUENCES = new Option(
  '--sequences <file>',
  "the annotated proteins: FASTA, or UniProt's flat file",
).makeOptionMandatory();
export const SEQUENCE_ANNOTATIONS = new Option(
  '--annotations <file>',
  "their annotations: GAF, or a table of proteins and GO ids (default: the flat file's)",
);

export const GENOME = new Option('--genome <fasta>', 'the contigs, when the proteins come from GFF3');
export const GENETIC_CODE = new Option(
  '--genetic-code <n>',
  "NCBI's table, for a CDS that names none (default: the organism's)",
).argParser(integerFrom(1, 33));
export const REFERENCE = new Option(
  '--reference <dir>',
  'the reference folder (default: $ONTOSCRIBE_REFERENCE, or the latest that was fetched or unpacked)',
);
