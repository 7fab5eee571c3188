import type { ReactElement } from 'react';
import type { Count } from '../../main/contract/views.ts';
import { counted, whole } from '../parts/format.ts';

const largest = (counts: { count: number }[]): number => Math.max(1, ...counts.map(({ count }) => count));

interface BarsProps<Bar> {
  counts: Bar[];
  /** The count that fills a bar. By default, the largest. */
  scale?: number;
  onShow(bar: Bar): void;
}

export function Bars<Bar extends Omit<Count, 'filter'>>({ counts, scale, onShow }: BarsProps<Bar>): ReactElement {
  if (counts.length === 0) return <p className="muted">None.</p>;
  return (
    <div className="bars">
      {counts.map((bar) => (
        <button key={bar.label} type="button" title={bar.label} onClick={() => onShow(bar)}>
          <span className="bar" style={{ width: `${(100 * bar.count) / (scale || largest(counts))}%` }} />
          <span className="clipped">{bar.label}</span> <strong>{whole(bar.count)}</strong>
        </button>
      ))}
    </div>
  );
}

interface HistogramProps {
  bins: Count[];
  threshold: number;
  onShow(bin: Count): void;
}

/** Each bin is coloured from the threshold on. */
export function Histogram({ bins, threshold, onShow }: HistogramProps): ReactElement {
  return (
    <div className="histogram">
      {bins.map((bin) => {
        const { minScore = 0, maxScore = 1 } = bin.filter;
        const below = (100 * (threshold - minScore)) / (maxScore - minScore);
        return (
          <button
            key={bin.label}
            type="button"
            title={`${counted(bin.count, 'suggestion')} from ${bin.label}`}
            onClick={() => onShow(bin)}
          >
            <span>{bin.count.toLocaleString('en', { notation: bin.count < 1000 ? 'standard' : 'compact' })}</span>
            <span
              className="column"
              style={{
                height: `${(66 * bin.count) / largest(bins)}%`,
                background: `linear-gradient(90deg, var(--line) ${below}%, var(--accent-mid) 0)`,
              }}
            />
            <span className="muted">{bin.label}</span>
          </button>
        );
      })}
    </div>
  );
}
