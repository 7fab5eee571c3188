import type { NameEdit } from '../../../contract/inputs.ts';
import type { NamesView } from '../../../contract/names.ts';
import { quote, UserError } from '../../base/errors.ts';
import { ecNumbersIn } from '../../formats/text/identifiers.ts';
import { proteinExporter } from '../export/annotations.ts';
import { editNames } from './deciding.ts';
import { genomeOf } from './genome-of.ts';
import { namesOf, proposedNames } from './names.ts';
import type { Review } from './review.ts';
import { resolveTyped } from './typed-ids.ts';

const MAX_NAME_LENGTH = 200;

export function namesView(review: Review, protein: number): NamesView {
  const { project } = review;
  const exported = proteinExporter(review)(protein);
  const gene = genomeOf(project).geneOf(protein).id;
  return {
    gene,
    isEdited: review.editedNames(protein) !== undefined,
    names: namesOf(review, exported),
    proposed: proposedNames(review, exported),
    findings: project.findings.of(protein),
  };
}

export function proteinsNamed(review: Review, id: string): number[] {
  const { proteins, problem } = resolveTyped(review, id);
  if (problem) throw new UserError('bad-input', `The id ${quote(id)} ${problem}.`);
  return proteins;
}

/** It adds to the standing edit. Without an edit, that one is withdrawn. */
export function changeNames(review: Review, proteins: number[], edit: NameEdit | undefined): void {
  const { product, symbol, ec } = review.editedNames(proteins[0]) ?? {};
  const names = edit && { product: edit.product ?? product, symbol: edit.symbol ?? symbol, ec: edit.ec ?? ec };
  editNames(review, proteins, names && checked(names));
}

function checked(edit: NameEdit): NameEdit {
  const [product, symbol] = [edit.product, edit.symbol].map((text) => text?.replace(/[\s\p{Cc}]+/gu, ' ').trim());
  const ec = edit.ec?.flatMap((text) => text.replace(/EC[: ]*/gi, '').split(/[\s,;]+/)).filter(Boolean);
  const malformed = ec?.find((each) => ecNumbersIn([each])[0] !== each);
  const problem = [
    product === '' && 'A protein needs a product name, if only "hypothetical protein".',
    product && product.length > MAX_NAME_LENGTH && `A product name has at most ${MAX_NAME_LENGTH} characters.`,
    symbol && /[ |]/.test(symbol) && `A gene symbol is one word, unlike ${quote(symbol)}.`,
    malformed && `${quote(malformed)} is not an EC number such as 2.7.11.1 or 2.7.-.-.`,
  ].find(Boolean);
  if (problem) throw new UserError('bad-input', problem);
  return { product, symbol, ec: ec && [...new Set(ec)] };
}
