import type { ReactElement } from 'react';
import type { Candidate, GeneLabel } from '../../main/contract/genome.ts';
import { NO_NAME } from '../../main/contract/names.ts';
import { showRows } from '../app/place.ts';
import { percent, score } from '../parts/format.ts';

export function Product({ gene: { product, confidence } }: { gene: GeneLabel }): ReactElement {
  if (confidence) return <i title={`${product} (proposed, with ${confidence} confidence)`}>{product}</i>;
  return (
    <span className={product === NO_NAME ? 'muted' : undefined} title={product}>
      {product}
    </span>
  );
}

/** Opens a gene in Review, on a term if one is given. */
export function GeneLink({ gene, term }: { gene: GeneLabel; term?: number }): ReactElement {
  const { id, symbol, product, proteins } = gene;
  return (
    <button
      type="button"
      className="link"
      title={`Review ${id}: ${product}`}
      onClick={() => showRows('protein', { ids: proteins }, proteins.length === 1 ? term : undefined)}
    >
      {symbol || id}
    </button>
  );
}

export function CandidateLine({ candidate }: { candidate: Candidate }): ReactElement {
  const { protein, term, identity, isMember } = candidate;
  const evidence = [
    identity > 0 ? `${percent(identity)} identical to a carrier` : 'no homolog carries it',
    ...(isMember ? ['already in the pathway'] : []),
  ];
  return (
    <div className="candidate">
      <strong title="Its score for the activity">{score(candidate.score)}</strong>
      <div>
        <GeneLink gene={{ ...candidate, proteins: [protein] }} term={term.term} /> <Product gene={candidate} />
        <div className="muted">{evidence.join(', ')}</div>
      </div>
    </div>
  );
}
