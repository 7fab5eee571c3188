// Each protein's names: a curator's, else those of the input, else the proposed ones.
import { type Knowledge, type Names, NO_NAME, type Sourced } from '../../../contract/names.ts';
import { isPlaceholder } from '../../genome/names/product-name.ts';
import {
  clearOrthologs,
  type Homolog,
  type NameEvidence,
  proposeNames,
  proposeSymbol,
} from '../../genome/names/propose.ts';
import { isProkaryote } from '../../genome/organism.ts';
import { MOLECULAR_FUNCTION } from '../../ontology/graph.ts';
import type { Project } from '../../store/project/project.ts';
import type { ExportedProtein } from '../export/annotations.ts';
import { genomeOf } from './genome-of.ts';
import type { Review } from './review.ts';

export function homologsOf(project: Project, protein: number): Homolog[] {
  const { length } = project.proteins[protein];
  return project.evidence(protein).flatMap((hit) => {
    if (hit.kind !== 'alignment') return [];
    const { xref, name, gene, ec } = project.donors.donor(hit.donor);
    const [queryCover, donorCover] = [
      (hit.queryEnd - hit.queryStart) / length,
      (hit.targetEnd - hit.targetStart) / hit.targetLength,
    ];
    return {
      xref,
      name,
      gene,
      ec,
      bits: hit.bits,
      expect: hit.expect,
      identity: hit.identities / hit.length,
      queryCover,
      donorCover,
    };
  });
}

interface ProjectFacts {
  /** By gene. Whether an ortholog is clear depends on the genome's other genes. */
  symbols: Map<string, Sourced | undefined>;
  ecByTerm: (readonly string[])[];
}

/** No decision changes these. */
const knownFacts = new WeakMap<Project, ProjectFacts>();

function factsOf(project: Project): ProjectFacts {
  const known = knownFacts.get(project);
  if (known) return known;
  const { genes } = genomeOf(project);
  const propose = (protein: number): ReturnType<typeof proposeSymbol> =>
    proposeSymbol(homologsOf(project, protein), isProkaryote(project.run.lineage));
  const best = project.reading(() =>
    genes.map(({ proteins }) => proteins.flatMap((each) => propose(each) ?? []).sort((a, b) => b.bits - a.bits)[0]),
  )();
  const symbols = new Map(clearOrthologs(best).map((symbol, i) => [genes[i].id, symbol]));
  const facts = { symbols, ecByTerm: project.go.texts().map(({ ec }) => ec) };
  knownFacts.set(project, facts);
  return facts;
}

function evidenceOf(review: Review, { protein, curated, positions }: ExportedProtein): NameEvidence {
  const { project, ancestry } = review;
  const { terms, reconciled } = curated.scores;
  const { ecByTerm } = factsOf(project);
  const functions = [...terms.keys()].filter(
    (i) => project.ontology.graph.aspects[terms[i]] === MOLECULAR_FUNCTION && ecByTerm[terms[i]].length > 0,
  );
  const verdictOf = (i: number): string | undefined => curated.rulings.governing(terms[i])?.verdict;
  const findings = project.findings
    .of(protein)
    .filter(({ source }) => project.settings.trustedSources.includes(source));
  return {
    homologs: homologsOf(project, protein),
    activities: functions
      .filter((i) => positions.some((row) => ancestry.isAtOrAbove(terms[i], terms[row])))
      .map((i) => ({
        goId: project.ontology.terms[terms[i]].id,
        name: project.termNames[terms[i]],
        ec: ecByTerm[terms[i]],
        score: verdictOf(i) === 'accept' ? 1 : reconciled[i] || 0,
      })),
    rejectedEc: functions.filter((i) => verdictOf(i) === 'reject').flatMap((i) => ecByTerm[terms[i]]),
    toolEc: findings
      .filter(({ kind }) => kind === 'ec')
      .map(({ id, source }) => ({ value: id, source, confidence: 'medium' })),
    domains: findings
      .filter(({ entry }) => entry)
      .sort((a, b) => (b.end ?? 0) - (b.start ?? 0) - ((a.end ?? 0) - (a.start ?? 0)))
      .map(({ name = '', entry }) => ({ name, source: `InterPro:${entry}` })),
  };
}

export function proposedNames(review: Review, exported: ExportedProtein): Names {
  const { project } = review;
  const names = proposeNames(evidenceOf(review, exported));
  const symbol = factsOf(project).symbols.get(genomeOf(project).geneOf(exported.protein).id);
  return { ...names, symbol: names.product.value === NO_NAME ? undefined : symbol };
}

/** With `replacesOwn`, a name from the input stands only where none is proposed. */
export function namesOf(review: Review, exported: ExportedProtein, replacesOwn = false): Names {
  const edited = review.editedNames(exported.protein);
  if (edited) return given(edited, 'curator');
  const genome = genomeOf(review.project);
  const { id, name, symbol = '', ec = [], gene, geneAliases = [], loci } = genome.proteins[exported.protein];
  // RefSeq's FASTA ends a name with its organism.
  const product = loci?.length ? name : name.replace(/^MULTISPECIES: | \[[A-Z[][a-z]+\]? [^[\]]+\]$/g, '');
  const own = given(
    {
      product: isPlaceholder(product) ? '' : product,
      symbol: [id, gene, ...geneAliases].includes(symbol) ? '' : symbol,
      ec,
    },
    'input',
  );
  const proposed = proposedNames(review, exported);
  const [first, second] = replacesOwn ? [proposed, own] : [own, proposed];
  return {
    product: first.product.value === NO_NAME ? second.product : first.product,
    symbol: first.symbol ?? second.symbol,
    ec: first.ec.length > 0 ? first.ec : second.ec,
  };
}

function given({ product, symbol, ec }: { product: string; symbol: string; ec: string[] }, source: string): Names {
  return {
    product: product ? { value: product, source } : { value: NO_NAME, source: '' },
    symbol: symbol ? { value: symbol, source } : undefined,
    ec: ec.map((value) => ({ value, source })),
  };
}

export function knowledgeOf(
  { project, policy }: Review,
  { protein, curated, chosen }: ExportedProtein,
  { product }: Names,
): Knowledge {
  const { setAside, hits } = project.proteins[protein];
  const known = policy.functionKnown(curated, chosen);
  if (known !== 'none') return known === 'specific' ? 'known function' : 'general function';
  if (setAside) return 'set aside';
  return hits > 0 || product.confidence ? 'conserved unknown' : 'unknown';
}
