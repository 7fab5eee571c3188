// Accuracy on the two genomes: with intervals, by identity band, and with each source left out.

import { join } from 'node:path';
import type { CafaMeasures } from '../src/main/contract/evaluation.ts';
import { ABLATED_SOURCES } from '../src/main/contract/models.ts';
import { bandOf, IDENTITY_BANDS } from '../src/main/contract/precision.ts';
import { range, sum } from '../src/main/engine/base/arrays.ts';
import { sigmoid } from '../src/main/engine/base/logistic.ts';
import { seededRandom } from '../src/main/engine/base/random.ts';
import { drawSamples } from '../src/main/engine/evaluate/bootstrap.ts';
import { cafaOfSamples } from '../src/main/engine/evaluate/cafa.ts';
import { GroundTruth, labelScores, type ScoredTerms } from '../src/main/engine/evaluate/entries.ts';
import { calibration, calibrationError } from '../src/main/engine/evaluate/measures.ts';
import { joinKey } from '../src/main/engine/formats/text/identifiers.ts';
import { ASPECTS } from '../src/main/engine/ontology/graph.ts';
import { identityOf } from '../src/main/engine/predict/evidence.ts';
import type { ProteinScores } from '../src/main/engine/reconcile/protein-scores.ts';
import { loadKnownTerms } from '../src/main/engine/service/tools/score-table.ts';
import { Project } from '../src/main/engine/store/project/project.ts';
import { Reference } from '../src/main/engine/store/reference/reference.ts';
import { loadBaselines } from './baselines.ts';
import { type Bench, GENOMES, printTable, QUIET } from './measure.ts';
import { annotate, runDiamond } from './pipeline.ts';

const OURS = 'Ontoscribe';

/** By aspect. The measures are of all proteins, then of each identity band, then of each bootstrap sample. */
interface Outcome {
  measures: CafaMeasures[][];
  errors: number[];
}

export async function benchAccuracy(bench: Bench): Promise<void> {
  const genomes: Map<string, Outcome>[] = [];
  for (const genome of GENOMES) genomes.push(await measureGenome(bench, genome));
  const of = (method: string): Outcome[] => genomes.map((own) => own.get(method) as Outcome);
  const mean = (outcomes: Outcome[], aspect: number, sample: number, name: 'fmax' | 'aupr'): number =>
    sum(outcomes.map(({ measures }) => measures[aspect][sample][name])) / outcomes.length;
  const cell = (value: (aspect: number) => number | string): string =>
    ASPECTS.map((_, aspect) => value(aspect))
      .map((each) => (typeof each === 'number' ? each.toFixed(3) : each))
      .join(' / ');
  const figures = (outcomes: Outcome[], sample: number, name: 'fmax' | 'aupr'): string =>
    cell((aspect) => mean(outcomes, aspect, sample, name));
  const draws = range(of(OURS)[0].measures[0].length).slice(1 + IDENTITY_BANDS.length);
  const interval = (value: (aspect: number, sample: number) => number): string =>
    cell((aspect) => {
      const sorted = draws.map((sample) => value(aspect, sample)).sort((a, b) => a - b);
      return [0.025, 0.975].map((share) => sorted[Math.floor(share * sorted.length)].toFixed(3)).join(' to ');
    });
  const methods = [...genomes[0].keys()];
  printTable(
    'Accuracy (MF / BP / CC)',
    ['Method', ...GENOMES.map(({ name }) => `Fmax, ${name}`), 'Mean Fmax', 'Mean AUPR'],
    methods.map((method) => [
      method,
      ...of(method).map((own) => figures([own], 0, 'fmax')),
      figures(of(method), 0, 'fmax'),
      figures(of(method), 0, 'aupr'),
    ]),
  );
  printTable(
    '95% intervals',
    ['Of', 'MF / BP / CC'],
    [
      ...(['fmax', 'aupr'] as const).map((name) => [
        `Mean ${name}`,
        interval((aspect, sample) => mean(of(OURS), aspect, sample, name)),
      ]),
      ...methods
        .filter((method) => /^(DIAMOND|Without)/.test(method))
        .map((method) => [
          `Fmax, lead over: ${method}`,
          interval(
            (aspect, sample) => mean(of(OURS), aspect, sample, 'fmax') - mean(of(method), aspect, sample, 'fmax'),
          ),
        ]),
    ],
  );
  printTable(
    'Mean Fmax, by the identity of the closest hit',
    ['Band', 'Proteins', 'DIAMOND hits', OURS],
    IDENTITY_BANDS.map((name, band) => [
      name,
      cell((aspect) => `${sum(of(OURS).map(({ measures }) => measures[aspect][1 + band].proteins))}`),
      ...['DIAMOND hits', OURS].map((method) => figures(of(method), 1 + band, 'fmax')),
    ]),
  );
  using reference = new Reference(bench.reference);
  const { leftOut } = reference.manifest;
  const errors: [string, number[]][] = [
    ["The reference's left-out species", Object.values(leftOut.accuracy ?? {}).map((each) => each.calibrationError)],
    ...GENOMES.map(({ name }, i): [string, number[]] => [name, of(OURS)[i].errors]),
  ];
  printTable(
    'Expected calibration error',
    ['On', 'MF / BP / CC', 'Mean'],
    errors.map(([name, own]) => [name, cell((aspect) => own[aspect]), (sum(own) / own.length).toFixed(3)]),
  );
}

async function measureGenome(bench: Bench, { name, taxon }: (typeof GENOMES)[0]): Promise<Map<string, Outcome>> {
  const fasta = join(bench.data, 'dev', `${name}.fasta.gz`);
  const open = (label: string, ...more: string[]): Project => {
    annotate(bench, label, fasta, '--taxon', taxon, '--reference', bench.reference, ...more);
    return new Project(join(bench.work, `${label}.ontoscribe`), 'read');
  };
  using project = open(name);
  const { ontology, proteins } = project;
  const truth = await loadKnownTerms(join(bench.data, 'dev', `${name}.truth.gaf.gz`), ontology, QUIET);
  const members = [...proteins.keys()].filter((protein) => truth.has(joinKey(proteins[protein].fastaId)));
  const groundTruth = new GroundTruth(
    ontology.graph,
    members.map((protein) => truth.get(joinKey(proteins[protein].fastaId)) ?? []),
  );
  const bands = members.map((protein) => bandOf(Math.max(0, ...project.evidence(protein).map(identityOf))));
  const samples = [
    new Uint8Array(members.length).fill(1),
    ...IDENTITY_BANDS.map((_, band) => Uint8Array.from(bands, (own) => Number(own === band))),
    ...drawSamples(members.length, seededRandom(1)),
  ];
  const outcomes = new Map<string, Outcome>();
  const add = (method: string, scoresOf: (protein: number) => ScoredTerms): void => {
    const labelled = labelScores(groundTruth, members.map(scoresOf));
    outcomes.set(method, {
      measures: ASPECTS.map((_, aspect) =>
        cafaOfSamples(groundTruth, labelled, aspect, new Float64Array(ontology.terms.length), samples),
      ),
      errors: ASPECTS.map((_, aspect) =>
        calibrationError(calibration(labelled.entries, ontology.graph.aspects, aspect)),
      ),
    });
  };
  const stored =
    (own: Project, column: (scores: ProteinScores) => ArrayLike<number>) =>
    (protein: number): ScoredTerms => {
      const scores = own.scores(protein);
      return { terms: scores.terms, scores: column(scores) };
    };
  const baselines = await loadBaselines(bench, ontology);
  const transfer = baselines.transfer(runDiamond(bench, name, false).file);
  add('Term frequency', () => baselines.frequency);
  add('DIAMOND hits', (protein) => transfer(proteins[protein].fastaId));
  add(
    OURS,
    stored(project, ({ reconciled }) => reconciled),
  );
  add(
    'Before reconciliation',
    stored(project, ({ predicted }) => predicted),
  );
  for (const source of ABLATED_SOURCES) {
    using other = open('ablated', '--without', source);
    add(
      `Without ${source}`,
      stored(other, ({ reconciled }) => reconciled),
    );
    if (source === 'homology')
      add(
        'The network alone',
        stored(other, ({ bySource }) => Float32Array.from(bySource.network, (logOdds) => sigmoid(logOdds) || 0)),
      );
  }
  return outcomes;
}
