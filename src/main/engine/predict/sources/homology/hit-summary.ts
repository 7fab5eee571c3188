import { AncestorWalker } from '../../../ontology/graph.ts';
import type { Hit } from '../../../search/hits.ts';
import { transferable } from '../../evidence.ts';
import { type Donors, type Examined, findingOf } from '../../source.ts';
import { lineage } from '../lineage/index.ts';
import type { Relatives } from '../lineage/relatives.ts';

/** Sums and maxima over some hits, or the measures of one. Higher powers of the bits let the best hits dominate. */
export class HitSummary {
  count = 0;
  bits = 0;
  squared = 0;
  sharp = 0;
  /** Squared bits, weighted by kinship. */
  kin = 0;
  best = 0;
  similarity = 0;
  identity = 0;
  coverage = 0;
  kinship = 0;

  add(other: HitSummary): this {
    this.count += other.count;
    this.bits += other.bits;
    this.squared += other.squared;
    this.sharp += other.sharp;
    this.kin += other.kin;
    this.best = Math.max(this.best, other.best);
    this.similarity = Math.max(this.similarity, other.similarity);
    this.identity = Math.max(this.identity, other.identity);
    this.coverage = Math.max(this.coverage, other.coverage);
    this.kinship = Math.max(this.kinship, other.kinship);
    return this;
  }
}

export interface MeasuredHit {
  hit: Hit;
  summary: HitSummary;
  /** The terms that it can pass on, and those with their ancestors. */
  direct: number[];
  carried: Int32Array;
}

/** Returns the function that measures one protein's hits. */
export function hitMeasurer(donors: Donors): (hits: Hit[], protein: Examined) => MeasuredHit[] {
  const walker = new AncestorWalker(donors.graph);
  return (hits, protein) =>
    hits.map((hit) => {
      const direct = transferable(donors, hit.target, protein.forbidden);
      const summary = summaryOf(hit, hits[0], protein.length, findingOf(lineage, protein));
      return { hit, summary, direct, carried: walker.visit(direct).slice() };
    });
}

function summaryOf(hit: Hit, best: Hit, length: number, { kinship, speciesOf }: Relatives): HitSummary {
  const own = new HitSummary();
  own.count = 1;
  own.bits = own.best = hit.bits;
  own.squared = hit.bits * hit.bits;
  own.sharp = own.squared * own.squared;
  own.kin = own.squared * Math.exp(3 * kinship[speciesOf[hit.target]]);
  own.similarity = Math.sqrt(hit.identities / Math.max(length, hit.targetLength));
  own.identity = hit.identities / hit.length;
  own.coverage = Math.min(
    (hit.queryEnd - hit.queryStart) / length,
    (hit.targetEnd - hit.targetStart) / hit.targetLength,
  );
  own.kinship = (kinship[speciesOf[hit.target]] * hit.bits) / best.bits;
  return own;
}

export function summarise(hits: MeasuredHit[]): HitSummary {
  return hits.reduce((total, hit) => total.add(hit.summary), new HitSummary());
}

/** For each term, a summary of the hits that carry it. Terms with the same carriers share one. */
export class HitSummaries {
  /** By term, a position in `summaries`. Position 0 is no hit at all. */
  private readonly positions: Int32Array;
  private summaries = [new HitSummary()];
  private touched: number[] = [];

  constructor(terms: number) {
    this.positions = new Int32Array(terms);
  }

  add(hit: HitSummary, terms: Int32Array): void {
    const { positions, summaries } = this;
    const successors = new Int32Array(summaries.length);
    for (let i = 0; i < terms.length; i++) {
      const before = positions[terms[i]];
      if (before === 0) this.touched.push(terms[i]);
      successors[before] ||= summaries.push(new HitSummary().add(summaries[before]).add(hit)) - 1;
      positions[terms[i]] = successors[before];
    }
  }

  of(term: number): HitSummary | undefined {
    return this.positions[term] > 0 ? this.summaries[this.positions[term]] : undefined;
  }

  clear(): void {
    for (const term of this.touched) this.positions[term] = 0;
    this.touched = [];
    this.summaries = [new HitSummary()];
  }
}
