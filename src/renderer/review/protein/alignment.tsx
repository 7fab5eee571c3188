import type { ReactElement } from 'react';
import type { AlignmentView } from '../../../main/contract/protein.ts';

export function Alignment({ alignment, width }: { alignment: AlignmentView; width: number }): ReactElement {
  const blocks: string[] = [];
  const next = { query: alignment.queryStart, donor: alignment.donorStart };
  const margin = `${Math.max(next.query, next.donor) + alignment.query.length}`.length;
  for (let from = 0; from < alignment.query.length; from += width) {
    const line = (side: 'query' | 'donor'): string => {
      const text = alignment[side].slice(from, from + width);
      const start = next[side];
      next[side] += text.replaceAll('-', '').length;
      return `${side === 'query' ? 'Q' : 'D'} ${`${start}`.padStart(margin)} ${text}`;
    };
    blocks.push(
      [line('query'), ' '.repeat(margin + 3) + alignment.matches.slice(from, from + width), line('donor')].join('\n'),
    );
  }
  return <pre className="alignment">{blocks.join('\n\n')}</pre>;
}
