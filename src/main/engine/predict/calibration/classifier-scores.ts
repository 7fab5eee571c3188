// Fits the trained reconciliation methods to the sources' scores on left-out proteins.

import { range, toLists } from '../../base/arrays.ts';
import type { Graph } from '../../ontology/graph.ts';
import type { TestedProtein } from '../fusion/examples.ts';
import { classifierScores, featureGatherer, type SourceModels } from '../fusion/features.ts';
import { fitTermModels, KnownProteins, type TermModels } from './term-models.ts';

const CLASSIFIERS = 2;

/** For one protein, the terms that were scored, and `CLASSIFIERS` numbers for each. */
export interface ClassifierScores {
  known: Int32Array;
  terms: Int32Array;
  scores: Float32Array;
}

export function scoreByClassifiers(job: { predictor: SourceModels; proteins: TestedProtein[] }): ClassifierScores[] {
  const gather = featureGatherer(job.predictor);
  return job.proteins.map((protein) => {
    const table = gather(protein);
    const scores = new Float32Array(CLASSIFIERS * table.terms.length);
    for (let i = 0; i < table.terms.length; i++) scores.set(classifierScores(table, i), CLASSIFIERS * i);
    return { known: protein.known, terms: table.terms, scores };
  });
}

/** A term that was not scored for a protein counts as missing there. */
export function fitToClassifiers(
  graph: Graph,
  proteins: ClassifierScores[],
  theta: Float64Array,
  pause: () => Promise<unknown>,
): Promise<TermModels> {
  const known = new KnownProteins(graph, toLists(proteins.map((protein) => protein.known)));
  // Terms are fitted in ascending order, so each protein's list is read only once.
  const next = new Int32Array(proteins.length);
  const scoresOf = (term: number): Float32Array[] => {
    const columns = range(CLASSIFIERS).map(() => new Float32Array(proteins.length).fill(Number.NaN));
    proteins.forEach((own, protein) => {
      while (own.terms[next[protein]] < term) next[protein]++;
      if (own.terms[next[protein]] !== term) return;
      for (let i = 0; i < CLASSIFIERS; i++) columns[i][protein] = own.scores[CLASSIFIERS * next[protein] + i];
    });
    return columns;
  };
  return fitTermModels(known, theta, CLASSIFIERS, scoresOf, pause);
}
