import type { NameEdit } from '../../../contract/inputs.ts';
import type { NamesView } from '../../../contract/names.ts';
import { quote, UserError } from '../../base/errors.ts';
import { ecNumbersIn } from '../../formats/text/identifiers.ts';
import { proteinExporter } from '../export/annotations.ts';
import { editNames } from './deciding.ts';
import { genomeOf, resolverOf } from './genome-of.ts';
import { namesOf, proposedNames } from './names.ts';
import type { Review } from './review.ts';

const MAX_NAME_LENGTH = 200;

export function namesView(review: Review, protein: number): NamesView {
  const { project } = review;
  const exported = proteinExporter(review)(protein);
  const gene = genomeOf(project).geneOf(protein).id;
  return {
    gene,
    names: namesOf(review, exported),
    proposed: proposedNames(review, exported),
    findings: project.findings.of(protein),
  };
}

export function proteinsNamed({ project }: Review, id: string): number[] {
  const { proteins, problem } = resolverOf(project).resolve(id);
  if (problem) throw new UserError('bad-input', `The id ${quote(id)} ${problem}.`);
  return proteins;
}

/** What an edit leaves out stays as it is now. Without an edit, the standing one is withdrawn. */
export function changeNames(review: Review, proteins: number[], edit: Partial<NameEdit> | undefined): void {
  const { product, symbol, ec } = namesView(review, proteins[0]).names;
  const names =
    edit &&
    checked({
      product: edit.product ?? product.value,
      symbol: edit.symbol ?? symbol?.value ?? '',
      ec: edit.ec ?? ec.map(({ value }) => value),
    });
  editNames(review, proteins, names);
}

function checked(edit: NameEdit): NameEdit {
  const [product, symbol] = [edit.product, edit.symbol].map((text) => text.replace(/[\s\p{Cc}]+/gu, ' ').trim());
  const ec = edit.ec.flatMap((text) => text.replace(/EC[: ]*/gi, '').split(/[\s,;]+/)).filter(Boolean);
  const malformed = ec.find((each) => ecNumbersIn([each])[0] !== each);
  const problem = [
    product === '' && 'A protein needs a product name, if only "hypothetical protein".',
    product.length > MAX_NAME_LENGTH && `A product name has at most ${MAX_NAME_LENGTH} characters.`,
    /[ |]/.test(symbol) && `A gene symbol is one word, unlike ${quote(symbol)}.`,
    malformed && `${quote(malformed)} is not an EC number such as 2.7.11.1 or 2.7.-.-.`,
  ].find(Boolean);
  if (problem) throw new UserError('bad-input', problem);
  return { product, symbol, ec: [...new Set(ec)] };
}
