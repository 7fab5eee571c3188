// Settles which organism a run is about, and questions what does not fit.

import { UserError } from '../../base/errors.ts';
import type { Task } from '../../base/task.ts';
import type { ProteinRecord } from '../../formats/sequences/protein-record.ts';
import { parseDescription } from '../../formats/text/identifiers.ts';
import { DOMAINS, domainOf, VIRUSES } from '../../ontology/domains.ts';
import type { Taxonomy } from '../../ontology/taxonomy.ts';

export interface OrganismChoice {
  taxon: number;
  /** NCBI ids, root first. Overrides the reference's lineage. */
  lineage?: number[];
}

export interface ResolvedOrganism {
  taxon: number;
  /** Its name, if that is known. */
  organism: string;
  lineage: number[];
}

/** Without constraints, `isLineageNeeded` may be false, and the taxon then stands alone where it is unknown. */
export function resolveOrganism(
  taxonomy: Taxonomy,
  choice: OrganismChoice,
  task: Pick<Task, 'note'>,
  isLineageNeeded = true,
): ResolvedOrganism {
  const taxon = taxonomy.currentId(choice.taxon);
  const organism = taxonomy.nameOf(taxon);
  if (taxon !== choice.taxon)
    task.note(`NCBI has merged taxon ${choice.taxon} into ${label(taxonomy, taxon)}, which is used.`);
  if (!isLineageNeeded) return { taxon, organism, lineage: [taxon] };
  const known = taxonomy.lineageOf(taxon);
  const lineage = choice.lineage ? completeLineage(taxonomy, choice.lineage, taxon) : known;
  if (!lineage)
    throw new UserError(
      'needs-lineage',
      `The reference has no lineage for taxon ${taxon}, and GO's taxon constraints need one. ` +
        'Give its NCBI ids, root first, with --lineage (such as 1,131567,2759,33154,4751 for a fungus, or 1 for a metagenome), or build the reference with --taxa.',
    );
  const [domain, knownDomain] = [lineage, known ?? []].map(domainOf);
  if (knownDomain && domain !== knownDomain)
    task.note(
      `Check the lineage: NCBI places ${label(taxonomy, taxon)} in ${DOMAINS.get(knownDomain)}, and the lineage given does not.`,
    );
  if (taxonomy.constraints.length > 0 && domain === undefined)
    task.note(
      `${label(taxonomy, taxon)} is in no domain of life and may hold any organism's genes, so no taxon constraints were applied.`,
    );
  else if (taxonomy.constraints.length > 0 && domain === VIRUSES)
    task.note('A virus keeps the terms that GO limits to cellular organisms as a whole, such as translation.');
  return { taxon, organism, lineage };
}

/** A given lineage may start below the root or skip ranks. It is completed where the taxonomy can. */
function completeLineage(taxonomy: Taxonomy, given: number[], taxon: number): number[] {
  const refuse = (cause: string): never => {
    throw new UserError('bad-input', `The lineage ${given.join(', ')} is impossible: ${cause}.`);
  };
  if (given.includes(0)) refuse('no taxon has the id 0');
  const ids = given.map((id) => taxonomy.currentId(id)).filter((id) => id !== taxon);
  const above = ids.map((id) => taxonomy.lineageOf(id) ?? [id]);
  const misplaced = ids.findIndex((id, i) => above.slice(0, i).some((earlier) => earlier.slice(0, -1).includes(id)));
  if (misplaced >= 0)
    refuse(`${label(taxonomy, ids[misplaced])} comes after a taxon within it. Give the ids root first`);
  const lineage = [...new Set([...above.flat(), taxon])];
  const domains = lineage.flatMap((id) => DOMAINS.get(id) ?? []);
  if (domains.length > 1) refuse(`it runs through both ${domains[0]} and ${domains[1]}`);
  return lineage;
}

/** Says so if most of the proteins name an organism that is neither the chosen one, nor above or below it, nor its sister strain. */
export function contradiction(
  taxonomy: Taxonomy,
  { taxon, lineage }: Omit<ResolvedOrganism, 'organism'>,
  proteins: ProteinRecord[],
): string | undefined {
  const byTaxon = Map.groupBy(proteins, ({ description }) => parseDescription(description).taxon);
  const [named] = byTaxon.entries().find(([, own]) => 2 * own.length > proteins.length) ?? [];
  if (named === undefined) return undefined;
  const own = taxonomy.currentId(named);
  const ownLineage = taxonomy.lineageOf(own) ?? [own];
  const [domain, ownDomain] = [lineage, ownLineage].map(domainOf);
  const isRelated =
    lineage.includes(own) || ownLineage.includes(taxon) || (ownDomain && ownLineage.at(-2) === lineage.at(-2));
  if (isRelated && (!domain || !ownDomain || domain === ownDomain)) return undefined;
  const chosen =
    own === taxon ? 'the lineage given places it elsewhere' : `the organism chosen is ${label(taxonomy, taxon)}`;
  return `Check the organism: the file says that its proteins are from ${label(taxonomy, own)}, but ${chosen}. This changes the scores and the taxon constraints.`;
}

function label(taxonomy: Taxonomy, taxon: number): string {
  const name = taxonomy.nameOf(taxon);
  return name ? `${name} (taxon ${taxon})` : `taxon ${taxon}`;
}
