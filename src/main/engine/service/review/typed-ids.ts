// Ids that a person types may be the symbols that the app proposes. Those in decision files and evidence may not.
import { type Resolution, UNKNOWN } from '../../genome/resolver.ts';
import { productAndSymbol, symbolsOf } from './names.ts';
import type { Review } from './review.ts';

export function resolveTyped(review: Review, id: string): Resolution {
  const resolution = review.resolver.resolve(id);
  const proteins = resolution === UNKNOWN ? proteinsProposed(review, id.trim()) : [];
  return proteins.length > 0 ? { proteins } : resolution;
}

/** Those of the gene that is proposed this symbol, unless the input or a curator gave it another. */
export function proteinsProposed(review: Review, symbol: string): number[] {
  const proteins = symbolsOf(review.project).geneProposed(symbol)?.proteins ?? [];
  const isShown = (protein: number): boolean =>
    productAndSymbol(review, protein).symbol?.value.toLowerCase() === symbol.toLowerCase();
  return proteins.some(isShown) ? proteins : [];
}
