import { type Comparison, MIN_OBSERVATIONS, overall, type RecallResult } from './evaluation.ts';

/** Names the methods with the most confirmed wins less losses, over all modes and recalls. */
export function judge(
  titles: string[],
  own: number | undefined,
  confirmed: RecallResult[],
): Pick<Comparison, 'best' | 'verdict'> {
  const results = overall(confirmed);
  const [{ proteins }] = results;
  if (proteins < MIN_OBSERVATIONS)
    return {
      best: [],
      verdict: `Too few proteins to confirm a win. Each of the two sets needs ${MIN_OBSERVATIONS} with a known term of 3 to 300 proteins, and the smaller has ${proteins}.`,
    };
  const totals = titles.map((_, method) => results.reduce((total, { winLoss }) => total + winLoss[method], 0));
  const most = Math.max(...totals);
  if (most === 0) return { best: [], verdict: 'No method is confirmed to be better overall than another.' };
  const best = [...totals.keys()].filter((method) => totals[method] === most);
  const names = new Intl.ListFormat('en').format(best.map((method) => `“${titles[method]}”`));
  const winners = `${names} ${best.length > 1 ? 'do' : 'does'} best: confirmed wins less losses come to ${most}.`;
  if (own === undefined) return { best, verdict: winners };
  const inUse = `${winners} This project uses “${titles[own]}”`;
  if (best.includes(own)) return { best, verdict: `${inUse}.` };
  // A method can lead on its wins over the weakest alone.
  const defeats = results.filter(({ wins }) =>
    wins.some(({ winner, loser }) => loser === own && best.includes(winner)),
  );
  const meeting =
    defeats.length > 0
      ? `It loses to the best in ${defeats.length} of the ${results.length} tests.`
      : 'It never loses to the best, so this is no reason to change.';
  return { best, verdict: `${inUse}, for which they come to ${totals[own]}. ${meeting}` };
}
