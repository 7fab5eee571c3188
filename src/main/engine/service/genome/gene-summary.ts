// What the gene table says of a gene, in the window and in the export.
import { KNOWLEDGE, type Knowledge, type Names, NO_NAME } from '../../../contract/names.ts';
import type { FunctionKnown } from '../../../contract/review.ts';
import type { Homolog } from '../../genome/names/propose.ts';
import type { Graph } from '../../ontology/graph.ts';
import type { ChosenRows } from '../export/annotations.ts';
import { homologsOf, namesOf } from '../review/names.ts';
import type { Review } from '../review/review.ts';

/** A curator's edit of any isoform names the gene; otherwise the longest that has a name does. */
export function namesOfGene(review: Review, isoforms: ChosenRows[], replacesOwn = false): Names {
  const rank = ({ product }: Names): number => (product.source === 'curator' ? 2 : Number(product.value !== NO_NAME));
  const forms = isoforms.map((form) => ({
    protein: form.protein,
    names: namesOf(review, form, replacesOwn),
    length: review.project.proteins[form.protein].length,
  }));
  forms.sort((a, b) => b.length - a.length);
  const edited = (field: 'symbol' | 'ec'): Names | undefined =>
    forms.find(({ protein }) => review.editedNames(protein)?.[field] !== undefined)?.names;
  const [{ names }] = forms.toSorted((a, b) => rank(b.names) - rank(a.names));
  return { product: names.product, symbol: (edited('symbol') ?? names).symbol, ec: (edited('ec') ?? names).ec };
}

/** That of the isoform of which most is known. */
export function knowledgeOfGene({ project }: Review, isoforms: { protein: number; known: FunctionKnown }[]): Knowledge {
  const { trustedSources } = project.settings;
  const hasFamily = (protein: number): boolean =>
    trustedSources.length > 0 &&
    project.findings.of(protein).some(({ source, entry }) => entry && trustedSources.includes(source));
  const own = isoforms.map(({ protein, known }): Knowledge => {
    const { setAside, hits } = project.proteins[protein];
    if (known !== 'none') return known === 'specific' ? 'known function' : 'general function';
    if (setAside) return 'set aside';
    return hits > 0 || hasFamily(protein) ? 'conserved unknown' : 'unknown';
  });
  return KNOWLEDGE.find((each) => own.includes(each)) as Knowledge;
}

export function bestHitOf({ project }: Review, proteins: number[]): Homolog | undefined {
  return proteins.flatMap((protein) => homologsOf(project, protein).slice(0, 1)).sort((a, b) => b.bits - a.bits)[0];
}

/** The distinct terms of its isoforms' rows, by aspect. */
export function termsOfGene({ aspects }: Graph, rows: { term: number }[]): number[] {
  return [...new Set(rows.map(({ term }) => term))].sort((a, b) => aspects[a] - aspects[b]);
}
