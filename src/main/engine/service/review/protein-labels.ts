import { NO_NAME } from '../../../contract/names.ts';
import type { ProteinLabel } from '../../../contract/views.ts';
import { productAndSymbol } from './names.ts';
import type { Review } from './review.ts';

/** How lists name each protein. A proposed name takes the protein's hits and scores, so it is kept until a decision may change it. */
export class ProteinLabels {
  private readonly review: Review;
  private readonly known = new Map<number, ProteinLabel>();

  constructor(review: Review) {
    this.review = review;
  }

  of(protein: number): ProteinLabel {
    const known = this.known.get(protein);
    if (known) return known;
    const { product, symbol } = productAndSymbol(this.review, protein);
    const { fastaId } = this.review.project.proteins[protein];
    const label = { protein, id: fastaId, name: product.value === NO_NAME ? '' : product.value, symbol: symbol?.value };
    this.known.set(protein, label);
    return label;
  }

  forget(proteins: Iterable<number>): void {
    for (const protein of proteins) this.known.delete(protein);
  }
}
