import { mkdirSync, renameSync, rmSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { bytesOf } from '../../base/arrays.ts';
import { explainFileError, UserError } from '../../base/errors.ts';
import type { ProteinResult } from '../../curation/protein-result.ts';
import type { ProteinRecord } from '../../formats/sequences/protein-record.ts';
import type { ExportName } from '../../genome/export-names.ts';
import type { TermCounts } from '../../ontology/term-counts.ts';
import type { Hit } from '../../search/hits.ts';
import { createDatabase, type Db, insertRows, openDatabase, readMeta, writeMeta } from '../database.ts';
import { ONTOLOGY_TABLES } from '../ontology-tables.ts';
import { PREDICTIONS, PROJECT_FORMAT, RECONCILED, type Run, SUGGESTIONS } from './project-format.ts';

export interface DraftContents {
  run: Run;
  /** A reference's store, which the ontology and the donors are copied from. */
  storeFile: string;
  proteins: (Omit<ProteinRecord, 'line' | 'isNucleotide'> & ExportName)[];
  frequencies: Float32Array;
  forbidden: Uint8Array;
  counts: TermCounts;
  known?: [protein: number, term: number][];
}

/**
 * A project being computed, kept as `NAME.partial` until it is whole. Results are committed as they
 * arrive, so the same run can go on after an interruption.
 */
export class ProjectDraft {
  private readonly file: string;
  private readonly draftFile: string;
  private readonly db: Db;

  constructor(file: string, contents: DraftContents) {
    this.file = file;
    this.draftFile = `${file}.partial`;
    mkdirSync(dirname(file), { recursive: true });
    const resumed = this.resume(contents.run);
    this.db = resumed ?? createDatabase(this.draftFile, PROJECT_FORMAT);
    this.db.pragma('main.locking_mode = EXCLUSIVE');
    this.db.prepare('ATTACH ? AS reference').run(contents.storeFile);
    if (!resumed) this.write(() => this.start(contents));
  }

  finishedProteins(): Set<number> {
    return new Set(this.db.prepare<[], number>('SELECT protein FROM summary').pluck().all());
  }

  add(results: (ProteinResult & { protein: number; hits: Hit[]; embedding: Uint8Array })[]): void {
    const summaries = results.map((each) => [
      each.protein,
      each.hits.length,
      each.edges,
      each.violatedEdges,
      SUGGESTIONS.pack(each.suggestions),
    ]);
    const scores = results.map((each) => [each.protein, bytesOf(each.embedding), PREDICTIONS.pack(each.predictions)]);
    const hits = results.flatMap(({ protein, hits }) =>
      hits.map((hit, rank) => {
        const place = [hit.queryStart, hit.queryEnd, hit.targetStart, hit.targetEnd, hit.targetLength];
        return [protein, rank, hit.target, hit.bits, hit.expect, hit.identities, hit.length, ...place, hit.cigar];
      }),
    );
    this.write(() => {
      insertRows(this.db, 'summary', summaries);
      insertRows(this.db, 'predictions', scores);
      insertRows(
        this.db,
        'reconciled',
        results.map((each) => [each.protein, RECONCILED.pack(each)]),
      );
      insertRows(this.db, 'hit', hits);
    });
  }

  /** Copies in the donors that the results cite, and gives the file its real name. */
  finish(backend: string | undefined): void {
    const used = 'SELECT donor FROM hit UNION SELECT id FROM reference.donor_embedding';
    this.write(() => {
      if (backend) writeMeta(this.db, 'run', { ...readMeta<Run>(this.db, 'run'), backend });
      this.db.exec(`
        CREATE INDEX IF NOT EXISTS hit_by_donor ON hit (donor);
        INSERT OR IGNORE INTO main.donor SELECT * FROM reference.donor WHERE id IN (${used});
        INSERT OR IGNORE INTO main.donor_annotation SELECT * FROM reference.donor_annotation WHERE donor IN (${used});
        INSERT OR IGNORE INTO main.donor_sequence SELECT * FROM reference.donor_sequence WHERE id IN (SELECT donor FROM hit);`);
    });
    this.db.close();
    if (holdsData(this.file))
      throw new UserError('exists', `${this.file} appeared during the run. The results are in ${this.draftFile}.`);
    renameSync(this.draftFile, this.file);
  }

  [Symbol.dispose](): void {
    this.db.close();
  }

  /** A draft holds no decisions, so one left by another run is dropped, unless that run is still going. */
  private resume(run: Run): Db | undefined {
    const db = openUnlessEmpty(this.draftFile);
    if (!db) return undefined;
    const earlier = readMeta<Run>(db, 'run');
    if (
      earlier?.fingerprint === run.fingerprint &&
      earlier.method === run.method &&
      `${earlier.shard}` === `${run.shard}`
    )
      return db;
    db.close();
    for (const suffix of ['', '-journal']) rmSync(this.draftFile + suffix, { force: true });
    return undefined;
  }

  private start({ run, proteins, frequencies, forbidden, counts, known = [] }: DraftContents): void {
    const { db } = this;
    for (const table of [...ONTOLOGY_TABLES, 'meta', 'exemplar', 'donor_embedding']) {
      db.exec(`INSERT INTO main.${table} SELECT * FROM reference.${table}`);
    }
    writeMeta(db, 'run', run);
    insertRows(db, 'known', known);
    const facts = frequencies.keys().filter((term) => counts.withAllParents[term] > 0 || forbidden[term] > 0);
    insertRows(
      db,
      'term_fact',
      facts.map((term) => [
        term,
        frequencies[term],
        forbidden[term],
        counts.carriers[term],
        counts.withAllParents[term],
        counts.withAnyChild[term],
      ]),
    );
    const rows = proteins.map((each, id) => {
      return [
        id,
        each.id,
        each.name,
        each.exportId,
        each.symbol,
        each.geneId,
        each.sequence.length,
        each.flags.join('; '),
        each.setAside ?? null,
      ];
    });
    insertRows(db, 'protein', rows);
    insertRows(
      db,
      'protein_text',
      proteins.map((each, id) => [
        id,
        each.description,
        each.setAside ? '' : each.sequence,
        each.gene ?? null,
        JSON.stringify(each.loci ?? []),
      ]),
    );
  }

  private write(work: () => void): void {
    try {
      this.db.transaction(work)();
    } catch (error) {
      throw explainFileError(this.draftFile, error);
    }
  }
}

/** Emptiness is tested last, because opening rolls back a killed writer's journal and may empty the file. */
function openUnlessEmpty(file: string): Db | undefined {
  try {
    return openDatabase(file, PROJECT_FORMAT);
  } catch (error) {
    if (holdsData(file)) throw error;
    return undefined;
  }
}

export function holdsData(file: string): boolean {
  return (statSync(file, { throwIfNoEntry: false })?.size ?? 0) > 0;
}
