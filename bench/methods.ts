// Reconciliation, SVM training and evaluation, each beside its peer.
import { writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { ROOT } from '../scripts/setup.js';
import type { Measures } from '../src/main/contract/evaluation.ts';
import { bytesOf, listAt, range, sum, toLists } from '../src/main/engine/base/arrays.ts';
import { sigmoid } from '../src/main/engine/base/logistic.ts';
import { seededRandom, shuffled } from '../src/main/engine/base/random.ts';
import { readProteome } from '../src/main/engine/formats/sequences/proteome.ts';
import { joinKey } from '../src/main/engine/formats/text/identifiers.ts';
import { fileSource } from '../src/main/engine/formats/text/lines.ts';
import { emptySquare, gaussian, normalised, standardise } from '../src/main/engine/learn/matrices.ts';
import { positiveTerms, readAnnotationSet } from '../src/main/engine/ontology/annotation-set.ts';
import { AncestorWalker, ASPECTS, localParents } from '../src/main/engine/ontology/graph.ts';
import type { Ontology } from '../src/main/engine/ontology/ontology.ts';
import { readOntology } from '../src/main/engine/ontology/read-ontology.ts';
import { KnownProteins } from '../src/main/engine/predict/calibration/term-models.ts';
import { reconcile } from '../src/main/engine/reconcile/reconcile.ts';
import { AMINO_ACIDS } from '../src/main/engine/search/scoring.ts';
import { type Bench, GENOMES, ontoscribe, printTable } from './measure.ts';
import { runPeer, writeCafaFiles } from './peers/peers.ts';
import { annotate } from './pipeline.ts';

type Row = (string | number)[];

const largestDifference = (ours: ArrayLike<number>[], theirs: number[][]): number =>
  Math.max(
    ...theirs.map((own, i) => own.reduce((most, value, at) => Math.max(most, Math.abs(value - ours[i][at])), 0)),
  );

async function seconds<T>(work: () => T | Promise<T>): Promise<{ result: T; seconds: number }> {
  const started = performance.now();
  return { result: await work(), seconds: (performance.now() - started) / 1000 };
}

/** 5,000 GO terms whose log-odds fall with depth, plus noise that turns about 11% of the edges. */
async function benchIsotonic({ graph, idNumbers }: Ontology): Promise<Row[]> {
  const random = seededRandom(1);
  const walker = new AncestorWalker(graph);
  const order = shuffled(range(graph.aspects.length), random);
  let count = 100;
  while (walker.visit(order.slice(0, count)).length < 5000) count++;
  const terms = walker.closure(order.slice(0, count));
  const parents = localParents(graph, terms);
  const edges = range(terms.length).flatMap((child) => Array.from(listAt(parents, child), (parent) => [child, parent]));
  const scores = range(1000).map(() => {
    const odds: number[] = [];
    for (let i = 0; i < terms.length; i++)
      odds.push(Math.min(3, ...Array.from(listAt(parents, i), (parent) => odds[parent])) - random());
    return Float64Array.from(odds, (value) => sigmoid(value + 1.04 * (random() - 0.5)));
  });
  const violated =
    sum(scores.map((own) => edges.filter(([child, parent]) => own[child] > own[parent]).length)) /
    edges.length /
    scores.length;
  const ours = await seconds(() =>
    scores.map((score) => reconcile('isotonic', { terms, parents, score }, { id: idNumbers })),
  );
  const work = `Isotonic regression of one protein: ${terms.length} terms, ${(100 * violated).toFixed(1)}% of edges violated`;
  const settings = [
    { name: 'OSQP at 1e-12, as for the oracles', tolerance: 1e-12, reuse: false },
    { name: 'OSQP at 1e-6, reusing its factorisation', tolerance: 1e-6, reuse: true },
  ];
  return settings.map(({ name, ...setting }) => {
    const peer = runPeer<number[][]>('isotonic', {
      ...setting,
      edges,
      scores: scores.slice(0, 50).map((own) => [...own]),
    });
    const [ourTime, peerTime] = [ours.seconds / scores.length, peer.seconds / peer.result.length];
    return [work, name, ourTime, peerTime, peerTime / ourTime, largestDifference(ours.result, peer.result)];
  });
}

/** Residue and residue-pair composition of 3,000 reference proteins, and 30 of their terms. One core. */
async function benchSvm({ data, work }: Bench, ontology: Ontology): Promise<Row[]> {
  const { default: runJob } = await import(pathToFileURL(join(ROOT, 'out/main/worker.js')).href);
  const random = seededRandom(1);
  const annotated = await readAnnotationSet(fileSource(join(data, 'reference/reference.gaf.gz')), ontology);
  const proteins = shuffled(
    (await readProteome(fileSource(join(data, 'reference/reference.fasta.gz')))).proteins,
    random,
  ).slice(0, 3000);
  const words = [...AMINO_ACIDS].flatMap((first) => ['', ...AMINO_ACIDS].map((second) => first + second));
  const values = Float32Array.from(
    proteins.flatMap(({ sequence }) => words.map((word) => (sequence.split(word).length - 1) / sequence.length)),
  );
  const matrix = { rows: proteins.length, columns: words.length, values };
  standardise(matrix);
  const linear = emptySquare(proteins.length);
  await runJob({ name: 'multiplyRows', input: { matrix, out: linear, from: 0, to: proteins.length } });
  const [training, scored] = [range(2000), range(1000).map((i) => 2000 + i)];
  const direct = training.map((i) => positiveTerms(annotated.proteins.get(joinKey(proteins[i].id))?.annotations ?? []));
  const known = new KnownProteins(ontology.graph, toLists(direct));
  const terms = shuffled(
    known.terms.filter((term) => known.carriersOf(term).length >= 3 && known.carriersOf(term).length <= 300),
    random,
  ).slice(0, 30);
  const labels = terms.map((term) => [...known.labels(term)].map((label) => Number(label === 1)));
  return Array.fromAsync(
    Object.entries({ linear, normalised: normalised(linear), Gaussian: gaussian(linear) }),
    async ([name, kernel]) => {
      const input = {
        kernel,
        training: Int32Array.from(training),
        scored: Int32Array.from(scored),
        labels: labels.map((own) => Uint8Array.from(own)),
      };
      const ours = await seconds<Float32Array[]>(() => runJob({ name: 'trainSvms', input }));
      writeFileSync(join(work, 'kernel.f32'), bytesOf(kernel.values));
      const peer = runPeer<number[][]>('svm', {
        kernel: join(work, 'kernel.f32'),
        size: kernel.size,
        training,
        scored,
        labels,
      });
      return [
        `30 SVMs on 2,000 proteins, ${name} kernel`,
        'scikit-learn',
        ours.seconds,
        peer.seconds,
        peer.seconds / ours.seconds,
        largestDifference(ours.result, peer.result),
      ];
    },
  );
}

async function benchEvaluate(bench: Bench, project: string): Promise<Row> {
  const table = ontoscribe(bench, 'export', project, '--format', 'scores', '--out', '-').output;
  const files = await writeCafaFiles(
    bench.work,
    join(bench.data, 'go-basic.obo.gz'),
    join(bench.data, 'dev', `${GENOMES[0].name}.truth.gaf.gz`),
    table,
  );
  const usage = ontoscribe(
    bench,
    'evaluate',
    files.scores,
    '--truth',
    files.truth,
    '--ontology',
    files.ontology,
    '--ia',
    files.ia,
    '--json',
  );
  const peer = runPeer<Measures>('cafa', { ...files, threads: availableParallelism() });
  const figures = (measures: Measures): number[][] =>
    ASPECTS.map((aspect) => [measures[aspect].fmax, measures[aspect].weightedFmax, measures[aspect].smin]);
  const difference = largestDifference(figures(JSON.parse(usage.output)), figures(peer.result));
  return [`evaluate, ${GENOMES[0].name}`, 'cafaeval', usage.wall, peer.seconds, peer.seconds / usage.wall, difference];
}

export async function benchMethods(bench: Bench): Promise<void> {
  const { ontology } = await readOntology(fileSource(join(bench.data, 'go-basic.obo.gz')));
  const [{ name, taxon }] = GENOMES;
  annotate(bench, name, join(bench.data, 'dev', `${name}.fasta.gz`), '--taxon', taxon, '--reference', bench.reference);
  const project = join(bench.work, `${name}.ontoscribe`);
  const rows = [
    ...(await benchIsotonic(ontology)),
    ...(await benchSvm(bench, ontology)),
    await benchEvaluate(bench, project),
  ];
  printTable('Beside the peers', ['Work', 'Peer', 'Ours, s', 'Peer, s', 'Times as fast', 'Largest difference'], rows);
}
