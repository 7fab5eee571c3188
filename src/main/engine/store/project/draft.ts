import { rmSync } from 'node:fs';
import { explainFileError } from '../../base/errors.ts';
import type { Contig, ProteinRecord } from '../../formats/sequences/protein-record.ts';
import { exportNames } from '../../genome/export-names.ts';
import type { ActivityTie } from '../../ontology/activity-ties.ts';
import {
  createDatabase,
  currentVersion,
  type Db,
  insertRows,
  openDatabase,
  readMeta,
  versionOf,
  writeMeta,
} from '../database.ts';
import { type DonorSource, writeExemplars } from '../donor-tables.ts';
import type { GoRelease } from '../ontology-tables.ts';
import { writeContigs } from './contigs.ts';
import { copyDonors } from './donors.ts';
import { writeProjectOntology } from './ontology.ts';
import { holdsData, Reservation } from './reservation.ts';
import type { PackedResult } from './results.ts';
import type { Run } from './run.ts';
import { PROJECT_FORMAT } from './schema.ts';
import { type TermStatistics, writeTermFacts } from './term-facts.ts';

export type NewProtein = Omit<ProteinRecord, 'line' | 'isNucleotide'>;

export interface DraftContents {
  run: Run;
  go: GoRelease;
  proteins: NewProtein[];
  contigs?: Contig[];
  statistics: TermStatistics;
  /** Those that the results cite are copied. */
  donors?: DonorSource;
  known?: [protein: number, term: number][];
}

export interface StoredResult extends PackedResult {
  protein: number;
}

/**
 * A project being computed, kept as `NAME.partial` until it is whole. Results are committed as they
 * arrive, so the same run can go on after an interruption.
 */
export class ProjectDraft {
  private readonly resources: DisposableStack;
  private readonly reservation: Reservation;
  private readonly draftFile: string;
  private readonly db: Db;
  /** What counts as a protein's hits. A language model's neighbours are donors, but no homologs. */
  private readonly counted: 'donors' | 'stretches';
  private readonly donors: DonorSource | undefined;

  constructor(file: string, contents: DraftContents) {
    using resources = new DisposableStack();
    this.reservation = resources.use(new Reservation(file));
    this.draftFile = `${file}.partial`;
    const resumed = this.resume(contents.run);
    this.db = resources.adopt(resumed ?? createDatabase(this.draftFile, PROJECT_FORMAT), (db) => db.close());
    this.db.pragma('locking_mode = EXCLUSIVE');
    this.donors = contents.donors;
    this.counted = contents.run.source === 'data' ? 'donors' : 'stretches';
    if (!resumed) this.write(() => this.start(contents));
    this.resources = resources.move();
  }

  finishedProteins(): Set<number> {
    return new Set(this.db.prepare<[], number>('SELECT protein FROM summary').pluck().all());
  }

  /** With the donors that they cite. */
  add(results: StoredResult[]): void {
    const insert = (table: string, rowOf: (result: StoredResult) => unknown[]): void =>
      insertRows(
        this.db,
        table,
        results.map((each) => [each.protein, ...rowOf(each)]),
      );
    this.write(() => {
      insert('summary', (each) => [each[this.counted].length, each.edges, each.violatedEdges, each.suggestions]);
      insert('predictions', (each) => [each.embedding, each.predictions]);
      insert('reconciled', (each) => [each.reconciled]);
      insert('evidence', (each) => [each.hits, each.alignments]);
      const [donors, stretches] = [results.flatMap((each) => each.donors), results.flatMap((each) => each.stretches)];
      if (this.donors) copyDonors(this.db, this.donors, donors, stretches);
    });
  }

  /** Gives the file its real name. */
  finish(backend: string | undefined, ties: ActivityTie[]): void {
    this.write(() => {
      if (backend) writeMeta(this.db, 'run', { ...readMeta<Run>(this.db, 'run'), backend });
      writeMeta(this.db, 'ties', ties);
    });
    this.db.close();
    this.reservation.publish(this.draftFile);
  }

  [Symbol.dispose](): void {
    this.resources.dispose();
  }

  /** A draft holds no decisions, so one left by another run is dropped. */
  private resume(run: Run): Db | undefined {
    const db = openUnlessEmpty(this.draftFile);
    const earlier = db && readMeta<Run>(db, 'run');
    if (
      db &&
      versionOf(db) === currentVersion(PROJECT_FORMAT) &&
      earlier?.fingerprint === run.fingerprint &&
      earlier.model === run.model &&
      earlier.method === run.method &&
      `${earlier.shard}` === `${run.shard}`
    )
      return db;
    db?.close();
    for (const suffix of ['', '-journal']) rmSync(this.draftFile + suffix, { force: true });
    return undefined;
  }

  private start({ run, go, proteins, contigs = [], statistics, donors, known = [] }: DraftContents): void {
    const { db } = this;
    writeMeta(db, 'run', run);
    writeProjectOntology(db, go);
    writeTermFacts(db, statistics);
    if (donors) {
      const exemplars = donors.allExemplars();
      writeExemplars(db, exemplars);
      copyDonors(
        db,
        donors,
        exemplars.embeddings.map(([donor]) => donor),
      );
    }
    insertRows(db, 'known', known);
    writeContigs(db, contigs);
    const rows = exportNames(proteins).map(({ name, exportId, symbol, geneId }, protein) => {
      const { id, sequence, flags, setAside = null } = proteins[protein];
      return [protein, id, name, exportId, symbol, geneId, sequence.length, flags.join('; '), setAside];
    });
    insertRows(db, 'protein', rows);
    const texts = proteins.map(({ id, description, sequence, flags, setAside, ...details }, protein) => {
      const stored = JSON.stringify({ ...details, line: undefined, isNucleotide: undefined });
      return [protein, description, setAside ? '' : sequence, stored];
    });
    insertRows(db, 'protein_text', texts);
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
