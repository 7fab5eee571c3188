// Score tables for the methods that Ontoscribe is compared with.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { listAt, range, sum, toLists } from '../src/main/engine/base/arrays.ts';
import { joinKey } from '../src/main/engine/formats/identifiers.ts';
import { fileSource } from '../src/main/engine/formats/lines.ts';
import { scoreLine } from '../src/main/engine/formats/scores.ts';
import { positiveTerms, readAnnotationSet } from '../src/main/engine/ontology/annotation-set.ts';
import { AncestorWalker } from '../src/main/engine/ontology/graph.ts';
import { readOntology } from '../src/main/engine/ontology/read-ontology.ts';
import { termFrequencies } from '../src/main/engine/predict/statistics.ts';
import { Project } from '../src/main/engine/store/project.ts';
import type { Bench } from './measure.ts';

const LEAST_SCORE = 0.01;

export interface Baselines {
  /** Each term's share of the bit scores of the hits that are annotated in its aspect. */
  transfer(hitsFile: string, out: string): void;
  frequency(projectFile: string, out: string): void;
  /** The network's own output, which a project keeps as evidence. */
  network(projectFile: string, out: string): void;
}

export async function loadBaselines({ data }: Bench): Promise<Baselines> {
  const { ontology } = await readOntology(fileSource(join(data, 'go-basic.obo.gz')));
  const { proteins } = await readAnnotationSet(fileSource(join(data, 'reference', 'reference.gaf.gz')), ontology);
  const { graph } = ontology;
  const terms = toLists([...proteins.values()].map(({ annotations }) => positiveTerms(annotations)));
  const numberOf = new Map([...proteins.keys()].map((key, i) => [key, i]));
  const walker = new AncestorWalker(graph);
  const lines = (protein: string, scores: Iterable<[number, number]>): string =>
    [...scores]
      .map(([term, score]) => (score >= LEAST_SCORE ? scoreLine(protein, ontology.terms[term].id, score, 6) : ''))
      .join('');
  const fromProject = (
    file: string,
    out: string,
    scoresOf: (project: Project, protein: number) => Iterable<[number, number]>,
  ): void => {
    using project = new Project(file, 'read');
    writeFileSync(
      out,
      project.proteins.map(({ fastaId }, protein) => lines(fastaId, scoresOf(project, protein))).join(''),
    );
  };
  return {
    transfer(hitsFile, out) {
      const rows = readFileSync(hitsFile, 'utf8')
        .trim()
        .split('\n')
        .map((line) => line.split('\t'));
      const tables = [...Map.groupBy(rows, ([query]) => query)].map(([query, hits]) => {
        const bits = new Map<number, number[]>();
        for (const hit of hits) {
          const donor = numberOf.get(joinKey(hit[1]));
          for (const term of donor === undefined ? [] : walker.visit(listAt(terms, donor)))
            bits.set(term, [...(bits.get(term) ?? []), Number(hit[11])]);
        }
        const totals = range(3).map((aspect) =>
          Math.max(...[...bits].map(([term, own]) => (graph.aspects[term] === aspect ? sum(own) : 0))),
        );
        return lines(
          query,
          [...bits].map(([term, own]) => [term, Math.min(1, sum(own) / totals[graph.aspects[term]])]),
        );
      });
      writeFileSync(out, tables.join(''));
    },
    frequency(projectFile, out) {
      const common = [...termFrequencies({ graph, terms }, range(proteins.size)).entries()].filter(
        ([, share]) => share >= LEAST_SCORE,
      );
      fromProject(projectFile, out, () => common);
    },
    network: (projectFile, out) =>
      fromProject(projectFile, out, (project, protein) => {
        const scores = project.scores(protein);
        return Array.from(scores.terms, (term, i) => [term, scores.network[i]]);
      }),
  };
}
