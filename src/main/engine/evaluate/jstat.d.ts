declare module 'jstat' {
  const jStat: {
    chisquare: { inv(probability: number, degrees: number): number };
    normal: { cdf(value: number, mean: number, deviation: number): number };
    combinationln(total: number, chosen: number): number;
    ibeta(value: number, a: number, b: number): number;
  };
  export default jStat;
}
