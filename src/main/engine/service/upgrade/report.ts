import type { UpgradeCase } from '../../../contract/views.ts';
import { textRow } from '../../formats/text/identifiers.ts';

export const UPGRADE_HEADER = textRow([
  'protein',
  'term',
  'cannot follow, because',
  'suggested',
  ...'new_protein kind by time comment evidence reference with_from'.split(' '),
]);

export function upgradeLine({
  protein,
  term,
  reason,
  suggested,
  newProteins,
  kind,
  by,
  time,
  comment,
  citation,
}: UpgradeCase): string {
  const cited = [citation?.evidence ?? '', citation?.reference ?? '', citation?.withFrom ?? ''];
  return textRow([
    protein,
    term,
    reason,
    suggested.join('; '),
    newProteins.join(' '),
    kind,
    by,
    time,
    comment,
    ...cited,
  ]);
}
