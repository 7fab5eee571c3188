// Bars along the protein, all to one scale.

import type { CSSProperties, ReactElement } from 'react';
import type { DomainView, HitExtent, Span } from '../../../main/contract/protein.ts';

const MOST_TICKS = 7;

function placed([start, end]: Span, length: number): CSSProperties {
  return { left: `${(100 * (start - 1)) / length}%`, width: `${(100 * (end - start + 1)) / length}%` };
}

export function Ruler({ length }: { length: number }): ReactElement {
  const power = 10 ** Math.floor(Math.log10(length / MOST_TICKS));
  const step = [1, 2, 5, 10].map((each) => each * power).find((each) => length / each <= MOST_TICKS) as number;
  // The last tick leaves room for the length itself.
  const ticks = Array.from({ length: Math.floor((0.88 * length) / step) }, (_, i) => (i + 1) * step);
  return (
    <span className="ruler" role="img" aria-label={`Residues 1 to ${length}`}>
      {[1, ...ticks, length].map((tick) => (
        <span key={tick} style={{ left: `${(100 * (tick > 1 ? tick : 0)) / length}%` }}>
          {tick}
        </span>
      ))}
    </span>
  );
}

/** The thin line is the rest of the donor, as far as it would reach along this protein. */
export function HitBar({ extent, length }: { extent: HitExtent; length: number }): ReactElement {
  const { spans, donorSpan, donorLength } = extent;
  const [start, end] = [spans[0][0], spans[spans.length - 1][1]];
  const whole: Span = [Math.max(1, start - donorSpan[0] + 1), Math.min(length, end + donorLength - donorSpan[1])];
  return (
    <span className="track" role="img" aria-label={`Residues ${start} to ${end}`}>
      <span className="rest" style={placed(whole, length)} />
      {spans.map((span) => (
        <span key={span[0]} className="bar" style={placed(span, length)} />
      ))}
    </span>
  );
}

/** Many hits in the room of one: a fine line for each. */
export function HitLines({ extents, length }: { extents: HitExtent[]; length: number }): ReactElement {
  const lines = extents.flatMap(({ spans }, i) => spans.map(([start, end]) => `M${start - 1} ${2 * i + 0.5}H${end}`));
  const height = 2 * extents.length;
  return (
    <svg
      className="hit-lines"
      height={height}
      viewBox={`0 0 ${length} ${height}`}
      preserveAspectRatio="none"
      aria-hidden
    >
      <path d={lines.join('')} />
    </svg>
  );
}

/** Domains that do not overlap share a lane. */
export function lanesOf(domains: DomainView[]): DomainView[][] {
  const overlap = (a: DomainView, b: DomainView): boolean =>
    a.spans.some(([start, end]) => b.spans.some((other) => start <= other[1] && other[0] <= end));
  const lanes: DomainView[][] = [];
  for (const domain of domains) {
    const free = lanes.find((lane) => !lane.some((other) => overlap(domain, other)));
    if (free) free.push(domain);
    else lanes.push([domain]);
  }
  return lanes;
}

interface LaneProps {
  domains: DomainView[];
  length: number;
  onChoose(domain: DomainView): void;
}

export function DomainLane({ domains, length, onChoose }: LaneProps): ReactElement {
  return (
    <span className="domain-lane">
      {domains.flatMap((domain) =>
        domain.spans.map((span) => (
          <button
            key={`${domain.id} ${span}`}
            type="button"
            className="clipped"
            style={placed(span, length)}
            title={`${domain.name} ${domain.id}, residues ${span.join('–')}\n${domain.signatures.join(', ')}, from ${domain.sources.join(', ')}\nA click copies its id.`}
            onClick={() => onChoose(domain)}
          >
            {domain.name || domain.id}
          </button>
        )),
      )}
    </span>
  );
}
