// What the sequence itself shows, for a protein that has no hits to go by.

import { memo, type ReactElement } from 'react';

/** Kyte and Doolittle's scale, with their window and level for a helix that spans a membrane. */
const HYDROPATHY = new Map(
  [1.8, 2.5, -3.5, -3.5, 2.8, -0.4, -3.2, 4.5, -3.9, 3.8, 1.9, -3.5, -1.6, -3.5, -4.5, -0.8, -0.7, 4.2, -0.9, -1.3].map(
    (value, i) => ['ACDEFGHIKLMNPQRSTVWY'[i], value],
  ),
);
const WINDOW = 19;
const MEMBRANE_LEVEL = 1.6;
const LIMIT = 3.5;

export const Hydropathy = memo(({ sequence }: { sequence: string }): ReactElement => {
  const values = Array.from(sequence, (residue) => HYDROPATHY.get(residue) ?? 0);
  const means = values
    .slice(WINDOW - 1)
    .map((_, start) => values.slice(start, start + WINDOW).reduce((total, value) => total + value) / WINDOW);
  const oily = means.flatMap((mean, start) =>
    mean >= MEMBRANE_LEVEL ? `M${start} ${-LIMIT}h${WINDOW}V${LIMIT}H${start}z` : [],
  );
  const caption =
    oily.length > 0 ? 'The shaded stretches could span a membrane.' : 'No stretch looks like a membrane helix.';
  return (
    <figure>
      <svg
        className="hydropathy"
        aria-hidden
        viewBox={`0 ${-LIMIT} ${values.length} ${2 * LIMIT}`}
        preserveAspectRatio="none"
      >
        <path className="oily" d={oily.join('')} />
        <path className="level" d={`M0 ${-MEMBRANE_LEVEL}H${values.length}`} />
        <polyline points={means.map((mean, start) => `${start + WINDOW / 2},${-mean.toFixed(2)}`).join(' ')} />
      </svg>
      <figcaption className="muted">{caption}</figcaption>
    </figure>
  );
});

export function Residues({ sequence }: { sequence: string }): ReactElement {
  return <p className="residues">{sequence.match(/.{1,10}/g)?.join(' ')}</p>;
}
