// Gathers what the sources say of a protein into one table of terms and named features.

import { sum } from '../../base/arrays.ts';
import { logit } from '../../base/logistic.ts';
import { AncestorWalker } from '../../ontology/graph.ts';
import { type AnySource, type Donors, type Examined, LOG_ODDS_SCALE } from '../source.ts';
import { SOURCES } from '../sources/index.ts';

/** The features that need no source. */
const BASIC_FEATURES = [
  'frequency',
  'isFunction',
  'isProcess',
  'isComponent',
  'length',
  'accretion',
  'experimentalShare',
];

/** Every feature that there is, with the sources that it draws on. */
export const FEATURE_SOURCES: Record<string, string[]> = Object.fromEntries([
  ...BASIC_FEATURES.map((feature) => [feature, []]),
  ...SOURCES.flatMap(({ name, features }) =>
    Object.entries(features).map(([feature, others]) => [feature, [name, ...others]]),
  ),
]);

/** A reference's sources, and the features that its fusion reads. */
export interface SourceModels {
  donors: Donors;
  /** By the source's name. A source that the reference goes without has none. */
  models: Record<string, unknown>;
  features: string[];
  /** A source to leave out, for measuring its worth. */
  without?: string;
}

export function sourcesOf({ models }: Pick<SourceModels, 'models'>): AnySource[] {
  return SOURCES.filter(({ name }) => name in models);
}

export interface FeatureTable {
  /** Ascending and ancestor-closed. */
  terms: Int32Array;
  /** Each is parallel to `terms`. */
  columns: Record<string, Float32Array>;
  /** The columns that the fusion reads, in its order and end to end. */
  values: Float32Array;
  /** The sources' own log-odds for some of the terms. */
  scores(terms: Int32Array): Record<string, Float32Array>;
}

/** Returns the function that makes one protein's table. The next call overwrites its columns. */
export function featureGatherer(predictor: SourceModels): (protein: Examined) => FeatureTable {
  const { donors, models, features, without } = predictor;
  const { aspects } = donors.graph;
  const unwanted = Object.keys(FEATURE_SOURCES).filter((name) => !features.includes(name));
  const uses = (feature: string): boolean =>
    features.includes(feature) && !FEATURE_SOURCES[feature].includes(without ?? '');
  const unused = features.filter((feature) => !uses(feature));
  const describers = sourcesOf(predictor).flatMap((source) => {
    const describe = source.name !== without && source.describer?.(models[source.name], donors, uses);
    return describe ? { source, describe } : [];
  });
  const walker = new AncestorWalker(donors.graph);
  const frequencyLogOdds = new Float32Array(aspects.length);
  let memory = new Float32Array();
  // Parsed, because V8 makes a slow dictionary of an object that gains this many keys one by one.
  const columns: Record<string, Float32Array> = JSON.parse(JSON.stringify(FEATURE_SOURCES));

  return (protein) => {
    const descriptions = describers.map(({ source, describe }) => describe(protein.findings[source.name], protein));
    const terms = walker.closure(concatenated(descriptions.map(({ candidates }) => candidates)));
    const rows = terms.length;
    // One more column takes what is written of the features that this model lacks.
    const size = rows * (features.length + 1);
    if (memory.length < size) memory = new Float32Array(2 * size);
    memory.fill(0, 0, size);
    const discarded = memory.subarray(size - rows, size);
    for (const name of unwanted) columns[name] = discarded;
    for (let i = 0; i < features.length; i++) columns[features[i]] = memory.subarray(i * rows, (i + 1) * rows);

    const { frequency, isFunction, isProcess, isComponent, length, accretion, experimentalShare } = columns;
    const byAspect = [isFunction, isProcess, isComponent];
    length.fill(Math.log(protein.length / 400));
    for (let i = 0; i < rows; i++) {
      frequencyLogOdds[terms[i]] ||= logit(donors.frequencies[terms[i]]);
      frequency[i] = LOG_ODDS_SCALE * frequencyLogOdds[terms[i]];
      byAspect[aspects[terms[i]]][i] = 1;
      accretion[i] = donors.accretion[terms[i]] / 4;
      experimentalShare[i] = donors.experimentalShares[terms[i]];
    }
    for (const description of descriptions) description.write(terms, columns);
    for (const feature of unused) columns[feature].fill(0);

    const scores = (some: Int32Array): Record<string, Float32Array> => {
      const all: Record<string, Float32Array> = {};
      for (const [at, { score }] of descriptions.entries()) {
        for (const name of Object.keys(describers[at].source.scores ?? {})) {
          const own = new Float32Array(some.length);
          for (let i = 0; score && i < some.length; i++) own[i] = score(name, some[i]);
          all[name] = own;
        }
      }
      return all;
    };
    return { terms, columns, values: memory.subarray(0, rows * features.length), scores };
  };
}

function concatenated(lists: ArrayLike<number>[]): Int32Array {
  const all = new Int32Array(sum(lists.map(({ length }) => length)));
  lists.reduce((at, list) => {
    all.set(list, at);
    return at + list.length;
  }, 0);
  return all;
}

/** The base classifiers of the trained reconciliation methods: the log-odds of the blend, and of the network or NaN. */
export function classifierScores({ columns }: FeatureTable, position: number): number[] {
  const network = columns.isInNetwork[position] ? columns.network[position] / LOG_ODDS_SCALE : Number.NaN;
  return [columns.blend[position] / LOG_ODDS_SCALE, network];
}
