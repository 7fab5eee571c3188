import type { Sourced } from '../../../contract/names.ts';
import type { Gene } from '../../genome/genome.ts';
import {
  ABOUT_AS_NEAR,
  clearOrthologs,
  type Homolog,
  proposeSymbol,
  withoutCopyNumber,
} from '../../genome/names/propose.ts';
import { isProkaryote } from '../../genome/organism.ts';
import type { Project } from '../../store/project/project.ts';
import { genomeOf } from './genome-of.ts';

type Proposal = ReturnType<typeof proposeSymbol>;

/** What a symbol shares with the gene names that it can be proposed from, which may end in a copy's number. */
const stemOf = (symbol: string): string => symbol.toLowerCase().replace(/[-\d]+$/, '');

/** The symbols that a project's genes are proposed. No decision changes them. */
export class GeneSymbols {
  private readonly project: Project;
  private readonly homologsOf: (protein: number) => Homolog[];
  private readonly proposals = new Map<Gene, Proposal>();
  private donors: Map<string, [donor: number, gene: string][]> | undefined;

  constructor(project: Project, homologsOf: (protein: number) => Homolog[]) {
    this.project = project;
    this.homologsOf = homologsOf;
  }

  /** Its only rivals are the genes that align about as well with a bearer of the symbol, so no other is read. */
  of(protein: number): Sourced | undefined {
    const { project } = this;
    const genome = genomeOf(project);
    const gene = genome.geneOf(protein);
    const own = this.propose(gene);
    if (!own) return undefined;
    const bearers = this.donorsLike(own.value).map(([donor]) => donor);
    const near = project.proteinsAligning(bearers, ABOUT_AS_NEAR * own.bits).map((each) => genome.geneOf(each));
    const rival = near.find((other) => other !== gene && !clearOrthologs([own, this.propose(other)])[0]);
    return rival ? undefined : clearOrthologs([own])[0];
  }

  /** In any case. Only the genes that align with a bearer of the symbol are read. */
  geneProposed(text: string): Gene | undefined {
    const { project } = this;
    const symbol = text.toLowerCase();
    const bearers = this.donorsLike(symbol).flatMap(([donor, name]) =>
      [name, withoutCopyNumber(name)].some((each) => each.toLowerCase() === symbol) ? donor : [],
    );
    if (bearers.length === 0) return undefined;
    const genome = genomeOf(project);
    const found = project
      .proteinsAligning(bearers, 0)
      .find((protein) => this.propose(genome.geneOf(protein))?.value.toLowerCase() === symbol && this.of(protein));
    return found === undefined ? undefined : genome.geneOf(found);
  }

  private donorsLike(symbol: string): [donor: number, gene: string][] {
    this.donors ??= Map.groupBy(this.project.donors.geneNames(), ([, name]) => stemOf(name));
    return this.donors.get(stemOf(symbol)) ?? [];
  }

  private propose(gene: Gene): Proposal {
    if (!this.proposals.has(gene)) {
      const prokaryote = isProkaryote(this.project.run.lineage);
      const all = gene.proteins.flatMap((protein) => proposeSymbol(this.homologsOf(protein), prokaryote) ?? []);
      this.proposals.set(gene, all.sort((a, b) => b.bits - a.bits)[0]);
    }
    return this.proposals.get(gene);
  }
}
