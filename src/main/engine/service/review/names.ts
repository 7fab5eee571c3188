// Each protein's names: a curator's, else those of the input, else the proposed ones.
import type { NameEdit } from '../../../contract/inputs.ts';
import { type Names, NO_NAME } from '../../../contract/names.ts';
import { commonClass } from '../../genome/names/ec-numbers.ts';
import { isPlaceholder } from '../../genome/names/product-name.ts';
import { type Homolog, type NameEvidence, proposeNames } from '../../genome/names/propose.ts';
import { MOLECULAR_FUNCTION } from '../../ontology/graph.ts';
import type { Project } from '../../store/project/project.ts';
import { type ChosenRows, chooseRows } from '../export/annotations.ts';
import { GeneSymbols } from './gene-symbols.ts';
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
const knownSymbols = new WeakMap<Project, GeneSymbols>();

export function symbolsOf(project: Project): GeneSymbols {
  const symbols = knownSymbols.get(project) ?? new GeneSymbols(project, (protein) => homologsOf(project, protein));
  knownSymbols.set(project, symbols);
  return symbols;
}

const knownEcBelow = new WeakMap<Project, string[][]>();

/** By term, the EC numbers of its descendants. */
function ecBelowOf({ project, ancestry }: Review): string[][] {
  let below = knownEcBelow.get(project);
  if (below) return below;
  below = project.go.ecNumbers.map((): string[] => []);
  for (const [term, ec] of project.go.ecNumbers.entries())
    for (const above of ec.length > 0 ? ancestry.walker.closure([term]) : [])
      if (above !== term) below[above].push(commonClass(ec));
  knownEcBelow.set(project, below);
  return below;
}

function evidenceOf(review: Review, { protein, curated, chosen }: ChosenRows): NameEvidence {
  const { project, ancestry } = review;
  const { terms, reconciled } = curated.scores;
  const ecByTerm = project.go.ecNumbers;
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
        ecBelow: ecBelowOf(review)[terms[i]],
        isExported: chosen.some(({ term }) => term === terms[i]),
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

export function proposedNames(review: Review, exported: ChosenRows): Names {
  const names = proposeNames(evidenceOf(review, exported));
  const symbol = names.product.value === NO_NAME ? undefined : symbolsOf(review.project).of(exported.protein);
  return { ...names, symbol };
}

/** With `replacesOwn`, a name from the input stands only where none is proposed. */
export function namesOf(review: Review, exported: ChosenRows, replacesOwn = false): Names {
  const [own, proposed] = [inputNames(review, exported.protein), proposedNames(review, exported)];
  const [first, second] = replacesOwn ? [proposed, own] : [own, proposed];
  return withEdit(review, exported.protein, {
    product: first.product.value === NO_NAME ? second.product : first.product,
    symbol: first.symbol ?? second.symbol,
    ec: first.ec.length > 0 ? first.ec : second.ec,
  });
}

/** As `namesOf` gives them. The protein's hits and scores are read only if the input lacks one of the two. */
export function productAndSymbol(review: Review, protein: number): Omit<Names, 'ec'> {
  const own = inputNames(review, protein);
  const isSettled = own.product.value !== NO_NAME && own.symbol && !review.editedNames(protein);
  return isSettled ? own : namesOf(review, chooseRows(review, protein));
}

function withEdit(review: Review, protein: number, names: Names): Names {
  const edit = review.editedNames(protein) ?? {};
  const edited = given(edit, 'curator');
  return {
    product: (edit.product === undefined ? names : edited).product,
    symbol: (edit.symbol === undefined ? names : edited).symbol,
    ec: (edit.ec === undefined ? names : edited).ec,
  };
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

function given({ product, symbol, ec = [] }: NameEdit, source: string): Names {
  return {
    product: product ? { value: product, source } : { value: NO_NAME, source: '' },
    symbol: symbol ? { value: symbol, source } : undefined,
    ec: ec.map((value) => ({ value, source })),
  };
}
