import { type DonorView, FAR_WEAKER } from '../../../main/contract/protein.ts';

/** A list this short fits on screen as it is. */
const LONGEST_UNFOLDED = 10;
const FEWEST_FOLDED = 3;
const LIKE_COVERAGE = 0.2;

export interface HitListing {
  experimentsOnly: boolean;
  isUnfolded: boolean;
}

export interface HitRow {
  hit: DonorView;
  /** The hits that follow it and say nothing new. */
  alike: DonorView[];
}

/** Dozens of a family's unstudied members would push its studied and its dissenting ones off the screen. */
export function hitRows(donors: DonorView[], { experimentsOnly, isUnfolded }: HitListing): HitRow[] {
  const hits = donors.filter(({ hasExperiment }) => hasExperiment || !experimentsOnly);
  const folds = !isUnfolded && hits.length > LONGEST_UNFOLDED;
  const rows: HitRow[] = [];
  for (const hit of hits) {
    const last = rows.at(-1);
    if (folds && last && repeats(hit, last.hit)) last.alike.push(hit);
    else rows.push({ hit, alike: [] });
  }
  return rows.flatMap((row) =>
    row.alike.length >= FEWEST_FOLDED ? row : [row.hit, ...row.alike].map((hit) => ({ hit, alike: [] })),
  );
}

/** Its name, or else words that cannot be taken for one. */
export function captionOf({ name, leadingTerm }: DonorView): string {
  return name || (leadingTerm ? `has “${leadingTerm}”` : 'no name');
}

function repeats(hit: DonorView, first: DonorView): boolean {
  if (!hit.extent || !first.extent || hit.hasExperiment || hit.stance === 'negates') return false;
  return (
    hit.stance === first.stance &&
    hit.support === first.support &&
    captionOf(hit) === captionOf(first) &&
    hit.extent.bits >= FAR_WEAKER * first.extent.bits &&
    Math.abs(hit.extent.queryCoverage - first.extent.queryCoverage) <= LIKE_COVERAGE
  );
}
