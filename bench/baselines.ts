// The methods that Ontoscribe is compared with. Each gives scores for a protein of a project.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { range, toLists } from '../src/main/engine/base/arrays.ts';
import type { ScoredTerms } from '../src/main/engine/evaluate/entries.ts';
import { joinKey } from '../src/main/engine/formats/text/identifiers.ts';
import { AncestorWalker } from '../src/main/engine/ontology/graph.ts';
import type { Ontology } from '../src/main/engine/ontology/ontology.ts';
import { termFrequencies } from '../src/main/engine/predict/statistics.ts';
import { loadKnownTerms } from '../src/main/engine/service/tools/score-table.ts';
import { type Bench, QUIET } from './measure.ts';

const LEAST_SCORE = 0.01;

export interface Baselines {
  /** Each term's share of the bit scores of the hits that are annotated in its aspect. */
  transfer(hitsFile: string): (id: string) => ScoredTerms;
  frequency: ScoredTerms;
}

export async function loadBaselines({ data }: Bench, ontology: Ontology): Promise<Baselines> {
  const known = await loadKnownTerms(join(data, 'reference', 'reference.gaf.gz'), ontology, QUIET);
  const { graph } = ontology;
  const walker = new AncestorWalker(graph);
  const listed = (scores: Iterable<[number, number]>): ScoredTerms => {
    const kept = [...scores].filter(([, score]) => score >= LEAST_SCORE);
    return { terms: kept.map(([term]) => term), scores: kept.map(([, score]) => score) };
  };
  return {
    frequency: listed(termFrequencies({ graph, terms: toLists([...known.values()]) }, range(known.size)).entries()),
    transfer(hitsFile) {
      const rows = readFileSync(hitsFile, 'utf8')
        .trim()
        .split('\n')
        .map((line) => line.split('\t'));
      const byQuery = Map.groupBy(rows, ([query]) => query);
      return (id) => {
        const bits = new Map<number, number>();
        for (const hit of byQuery.get(id) ?? [])
          for (const term of walker.visit(known.get(joinKey(hit[1])) ?? []))
            bits.set(term, (bits.get(term) ?? 0) + Number(hit[11]));
        const totals = range(3).map((aspect) =>
          Math.max(...[...bits].map(([term, own]) => (graph.aspects[term] === aspect ? own : 0))),
        );
        return listed([...bits].map(([term, own]) => [term, own / totals[graph.aspects[term]]]));
      };
    },
  };
}
