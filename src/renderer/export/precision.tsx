import type { ReactElement } from 'react';
import { binOf, IDENTITY_BANDS, type PrecisionTable, precisionOf } from '../../main/contract/precision.ts';
import { ASPECT_NAMES } from '../../main/contract/review.ts';
import { percent } from '../parts/format.ts';

const STRICT = 0.8;

interface Props {
  table: PrecisionTable;
  threshold: number;
  /** Of the rows that nobody has reviewed singly. */
  expected: number | undefined;
}

export function Precision({ table, threshold, expected }: Props): ReactElement {
  const columns = ASPECT_NAMES.flatMap((aspect, i) =>
    [threshold, ...(threshold < STRICT ? [STRICT] : [])].map((least) => ({ aspect, least, bands: table[i] })),
  );
  return (
    <>
      <p>
        {expected !== undefined && (
          <>
            Of terms like the rows that nobody has reviewed singly, <strong>{percent(expected)}</strong> were right in
            species left out of the reference.{' '}
          </>
        )}
        <span className="muted">Right means on record. Records are incomplete, so more may be true.</span>
      </p>
      <table className="compact" aria-label="Measured precision">
        <thead>
          <tr>
            <th>Closest carrier</th>
            {columns.map(({ aspect, least }) => (
              <th key={aspect + least} className="number">{`${aspect} ≥ ${Number(least.toPrecision(3))}`}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {IDENTITY_BANDS.map((name, band) => (
            <tr key={name}>
              <td>{name}</td>
              {columns.map(({ aspect, least, bands }) => {
                const share = precisionOf(bands[band].slice(binOf(least)));
                return (
                  <td key={aspect + least} className="number">
                    {share === undefined ? '–' : percent(share)}
                  </td>
                );
              })}
            </tr>
          ))}
        </tbody>
      </table>
    </>
  );
}
