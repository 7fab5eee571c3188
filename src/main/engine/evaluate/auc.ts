/** The chance that a positive outscores a negative, with ties counting half. NaN without both. */
export function areaUnderRoc(scores: number[], isPositive: boolean[]): number {
  const ties = [...Map.groupBy(scores.keys(), (i) => scores[i])].sort(([a], [b]) => a - b);
  let [positives, negatives, wins] = [0, 0, 0];
  for (const [, members] of ties) {
    const tiedPositives = members.filter((i) => isPositive[i]).length;
    const tiedNegatives = members.length - tiedPositives;
    wins += tiedPositives * (negatives + tiedNegatives / 2);
    positives += tiedPositives;
    negatives += tiedNegatives;
  }
  return wins / positives / negatives;
}
