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

/** No decision changes these. */
const knownSymbols = new WeakMap<Project, Map<string, Sourced | undefined>>();
const knownEcNumbers = new WeakMap<Project, (readonly string[])[]>();

function ecNumbersByTerm(project: Project): (readonly string[])[] {
  const numbers = knownEcNumbers.get(project) ?? project.go.texts().map(({ ec }) => ec);
  knownEcNumbers.set(project, numbers);
  return numbers;
}

/** By gene. Whether an ortholog is clear depends on the genome's other genes. */
function symbolsOf(project: Project): Map<string, Sourced | undefined> {
  const known = knownSymbols.get(project);
  if (known) return known;
  const { genes } = genomeOf(project);
  const propose = (protein: number): ReturnType<typeof proposeSymbol> =>
    proposeSymbol(homologsOf(project, protein), isProkaryote(project.run.lineage));
  const best = project.reading(() =>
    genes.map(({ proteins }) => proteins.flatMap((each) => propose(each) ?? []).sort((a, b) => b.bits - a.bits)[0]),
  )();
  const symbols = new Map(clearOrthologs(best).map((symbol, i) => [genes[i].id, symbol]));
  knownSymbols.set(project, symbols);
  return symbols;
}

function evidenceOf(
  review: Review,
  { protein, curated, chosen }: Pick<ExportedProtein, 'protein' | 'curated' | 'chosen'>,
): NameEvidence {
  const { project, ancestry } = review;
  const { terms, reconciled } = curated.scores;
  const ecByTerm = ecNumbersByTerm(project);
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
      .filter((i) => chosen.some(({ term }) => ancestry.isAtOrAbove(terms[i], term)))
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
  const symbol = symbolsOf(project).get(genomeOf(project).geneOf(exported.protein).id);
  return { ...names, symbol: names.product.value === NO_NAME ? undefined : symbol };
}

/** With `replacesOwn`, a name from the input stands only where none is proposed. */
export function namesOf(review: Review, exported: ExportedProtein, replacesOwn = false): Names {
  const edited = review.editedNames(exported.protein);
  if (edited) return given(edited, 'curator');
  const [own, proposed] = [inputNames(review, exported.protein), proposedNames(review, exported)];
  const [first, second] = replacesOwn ? [proposed, own] : [own, proposed];
  return {
    product: first.product.value === NO_NAME ? second.product : first.product,
    symbol: first.symbol ?? second.symbol,
    ec: first.ec.length > 0 ? first.ec : second.ec,
  };
}

/** As `namesOf` gives them, but with no proposed symbol, which takes a pass over the whole genome. */
export function productAndSymbol(review: Review, protein: number): Omit<Names, 'ec'> {
  const edited = review.editedNames(protein);
  const { product, symbol } = edited ? given(edited, 'curator') : inputNames(review, protein);
  if (edited || product.value !== NO_NAME) return { product, symbol };
  const curated = review.curated(protein);
  const proposed = proposeNames(evidenceOf(review, { protein, curated, chosen: review.policy.rows(curated) }));
  return { product: proposed.product, symbol };
}

function inputNames(review: Review, protein: number): Names {
  const genome = genomeOf(review.project);
  const { id, name, symbol = '', ec = [], gene, geneAliases = [], loci } = genome.proteins[protein];
  // RefSeq's FASTA ends a name with its organism.
  const product = loci?.length ? name : name.replace(/^MULTISPECIES: | \[[A-Z[][a-z]+\]? [^[\]]+\]$/g, '');
  return given(
    {
      product: isPlaceholder(product) ? '' : product,
      symbol: [id, gene, ...geneAliases].includes(symbol) ? '' : symbol,
      ec,
    },
    'input',
  );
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
