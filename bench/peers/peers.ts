// The Python peers, which the benchmark times and the tests check against. `.ci/install-tools` installs them.
import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { ROOT } from '../../scripts/setup.js';
import { joinKey } from '../../src/main/engine/formats/text/identifiers.ts';
import { fileSource } from '../../src/main/engine/formats/text/lines.ts';
import { informative, positiveTerms, readAnnotationSet } from '../../src/main/engine/ontology/annotation-set.ts';
import { readOntology } from '../../src/main/engine/ontology/read-ontology.ts';
import { countTerms, informationAccretion } from '../../src/main/engine/ontology/term-counts.ts';

export function runPeer<Result>(
  name: 'svm' | 'isotonic' | 'cafa' | 'go3' | 'goatools' | 'load',
  job: object,
): { result: Result; seconds: number } {
  const options = { input: JSON.stringify(job), encoding: 'utf8', maxBuffer: 2 ** 28 } as const;
  const output = execFileSync(
    join(ROOT, '.tools/python/bin/python'),
    [join(import.meta.dirname, 'peers.py'), name],
    options,
  );
  // Some peers print their progress first.
  return JSON.parse(output.trimEnd().split('\n').at(-1) as string);
}

export interface CafaFiles {
  ontology: string;
  /** Holds only `scores`. */
  folder: string;
  scores: string;
  truth: string;
  ia: string;
}

/** Plain files that both evaluators read alike: live terms, bare accessions, and one table of information. */
export async function writeCafaFiles(
  work: string,
  obo: string,
  truthFile: string,
  scoreTable: string,
): Promise<CafaFiles> {
  const folder = join(work, 'cafa');
  const files = {
    folder,
    ontology: join(work, 'cafa.obo'),
    scores: join(folder, 'scores.tsv'),
    truth: join(work, 'cafa.truth'),
    ia: join(work, 'cafa.ia'),
  };
  mkdirSync(folder, { recursive: true });
  writeFileSync(files.ontology, obo.endsWith('.gz') ? gunzipSync(readFileSync(obo)) : readFileSync(obo));
  writeFileSync(files.scores, scoreTable.replace(/^\S+/gm, joinKey));
  const { ontology } = await readOntology(fileSource(obo));
  const { proteins } = await readAnnotationSet(fileSource(truthFile), ontology);
  const truth = [...proteins].map(([id, { annotations }]) => ({
    id,
    terms: positiveTerms(informative(annotations, ontology.graph)),
  }));
  writeFileSync(
    files.truth,
    truth.flatMap(({ id, terms }) => terms.map((term) => `${id}\t${ontology.terms[term].id}\n`)).join(''),
  );
  const information = informationAccretion(
    ontology.graph,
    countTerms(
      ontology.graph,
      truth.map(({ terms }) => terms),
    ),
  );
  writeFileSync(files.ia, ontology.terms.map(({ id }, term) => `${id}\t${information[term]}\n`).join(''));
  return files;
}
