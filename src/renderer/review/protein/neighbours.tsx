import type { ReactElement } from 'react';
import type { NeighbourGene, Neighbourhood } from '../../../main/contract/protein.ts';
import { whole } from '../../parts/format.ts';

interface Props {
  neighbourhood: Neighbourhood;
  protein: number;
  term: number | undefined;
  onOpen(gene: NeighbourGene): void;
}

/** The genes on either side, to scale. Those that have the selected term in the GAF are ticked. */
export function Neighbours({ neighbourhood: { contig, genes }, protein, term, onOpen }: Props): ReactElement {
  const first = genes[0].span[0];
  const bases = Math.max(...genes.map(({ span }) => span[1])) - first + 1;
  const own = genes.find((gene) => gene.protein === protein) ?? genes[0];
  return (
    <section className="neighbours" aria-label="Neighbouring genes">
      <div className="genes">
        {genes.map((gene) => {
          const { span, symbol, product, isReverse } = gene;
          const shares = gene !== own && term !== undefined && gene.sharedTerms.includes(term);
          const title = [gene.gene, symbol, product || 'hypothetical protein', shares && 'has this term too'];
          return (
            <button
              key={`${gene.gene} ${span}`}
              type="button"
              className={[isReverse && 'reverse', shares && 'shares'].filter(Boolean).join(' ')}
              style={{
                left: `${(100 * (span[0] - first)) / bases}%`,
                width: `${(100 * (span[1] - span[0] + 1)) / bases}%`,
              }}
              title={title.filter(Boolean).join(' · ')}
              aria-label={title.filter(Boolean).join(', ')}
              aria-current={gene === own}
              aria-disabled={gene.protein === undefined}
              onClick={() => gene !== own && gene.protein !== undefined && onOpen(gene)}
            >
              {shares && '✓ '}
              {symbol || product || gene.gene}
            </button>
          );
        })}
      </div>
      <p className="muted">
        <span className="clipped">{`${contig}: ${own.span.map(whole).join('–')} (${own.isReverse ? '−' : '+'})`}</span>
        <span className="nowrap">{`${(bases / 1000).toFixed(1)} kb shown`}</span>
      </p>
    </section>
  );
}
