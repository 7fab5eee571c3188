import type { Statement } from 'better-sqlite3';
import type { MethodName } from '../../../contract/methods.ts';
import { type Curator, DEFAULT_THRESHOLD, type ExportSettings, type SavedFilter } from '../../../contract/review.ts';
import { sharedArray } from '../../base/arrays.ts';
import { errorCode, explainFileError, UserError } from '../../base/errors.ts';
import type { Reconciled } from '../../curation/protein-result.ts';
import type { Suggestions } from '../../curation/suggestions.ts';
import type { ProteinRecord } from '../../formats/sequences/protein-record.ts';
import type { Ontology } from '../../ontology/ontology.ts';
import { priorsFrom, type TermCounts } from '../../ontology/term-counts.ts';
import type { ProteinScores } from '../../reconcile/protein-scores.ts';
import type { TermFacts } from '../../reconcile/reconcile.ts';
import type { Hit } from '../../search/hits.ts';
import { type Db, insertRows, openDatabase, rawRows, readMeta, writeMeta } from '../database.ts';
import { type DonorReader, donorReader } from '../donor-tables.ts';
import { loadDefinition, loadOntology, loadTermNames } from '../ontology-tables.ts';
import { Claims } from './claims.ts';
import { PREDICTIONS, PROJECT_FORMAT, RECONCILED, type Run, SUGGESTIONS } from './project-format.ts';

export interface Protein {
  fastaId: string;
  name: string;
  exportId: string;
  symbol: string;
  geneId: string;
  length: number;
  flags: string;
  setAside: string | null;
  hits: number;
}

export interface Settings {
  export: ExportSettings;
  /** By login name, so that a colleague who is sent the file does not sign as its last curator. */
  curators: [login: string, curator: Curator][];
  savedFilters: SavedFilter[];
}

const DEFAULT_SETTINGS: Settings = {
  export: { prefix: '', group: '', methodReference: '' },
  curators: [],
  savedFilters: [],
};

/** A finished project file. Proteins, terms and donors are named by their numbers in it. */
export class Project {
  readonly file: string;
  readonly db: Db;
  run: Run;
  readonly ontology: Ontology;
  readonly proteins: Protein[];
  readonly donors: DonorReader;
  readonly claims: Claims;
  readonly frequencies: Float32Array;
  readonly forbidden: Uint8Array;
  readonly counts: TermCounts;
  readonly facts: TermFacts;
  private readonly selectScores: Statement<[number], Uint8Array[]>;
  private readonly selectHits: Statement<[number], Hit>;
  private readonly selectHitDonors: Statement<[number], number>;
  private names: string[] | undefined;

  constructor(file: string, access: 'read' | 'write') {
    this.file = file;
    const db = openDatabase(file, PROJECT_FORMAT);
    this.db = db;
    try {
      if (access === 'write') this.claim();
      this.run = readRun(db, file);
      this.ontology = loadOntology(db);
      this.donors = donorReader(db);
      this.claims = new Claims(db);
      this.proteins = db
        .prepare<
          [],
          Protein
        >(`SELECT fasta_id AS fastaId, name, export_id AS exportId, symbol, gene_id AS geneId, length, flags,
          set_aside AS setAside, coalesce(hits, 0) AS hits FROM protein LEFT JOIN summary ON protein = id ORDER BY id`)
        .all();
      const size = this.ontology.terms.length;
      const [carriers, withAllParents, withAnyChild] = [0, 1, 2].map(() => new Float64Array(size));
      this.frequencies = sharedArray<Float32Array>(Float32Array, size);
      this.forbidden = sharedArray<Uint8Array>(Uint8Array, size);
      const columns = [this.frequencies, this.forbidden, carriers, withAllParents, withAnyChild];
      for (const [term, ...values] of rawRows<number[]>(
        db,
        'SELECT term, frequency, forbidden, carriers, with_all_parents, with_any_child FROM term_fact',
      )) {
        for (const [i, column] of columns.entries()) column[term] = values[i];
      }
      this.counts = { proteins: this.run.trainingProteins, carriers, withAllParents, withAnyChild };
      this.facts = { id: this.ontology.idNumbers, ...priorsFrom(this.counts) };
      this.selectScores = db
        .prepare<[number], Uint8Array[]>(
          'SELECT terms, scores FROM predictions JOIN reconciled USING (protein) WHERE protein = ?',
        )
        .raw();
      this.selectHitDonors = db
        .prepare<[number], number>('SELECT donor FROM hit WHERE protein = ? ORDER BY rank')
        .pluck();
      this.selectHits = db.prepare(`SELECT donor AS target, bits, expect, identities, length, query_start AS queryStart,
        query_end AS queryEnd, donor_start AS targetStart, donor_end AS targetEnd, donor_length AS targetLength, cigar
        FROM hit WHERE protein = ? ORDER BY rank`);
    } catch (error) {
      db.close();
      throw explainFileError(file, error);
    }
  }

  get termNames(): string[] {
    this.names ??= loadTermNames(this.db);
    return this.names;
  }

  definition(term: number): string {
    return loadDefinition(this.db, term);
  }

  scores(protein: number): ProteinScores {
    const [predictions, reconciled] = this.selectScores.get(protein) ?? [null, null];
    return { ...PREDICTIONS.unpack(predictions), ...RECONCILED.unpack(reconciled) };
  }

  /** The export threshold of the project's method. */
  get threshold(): number {
    return this.run.methods[this.run.method]?.threshold ?? DEFAULT_THRESHOLD;
  }

  replaceMethod(method: MethodName, results: Map<number, Reconciled>): void {
    const run = { ...this.run, method };
    const updateScores = this.db.prepare('UPDATE reconciled SET scores = ? WHERE protein = ?');
    this.write(() => {
      writeMeta(this.db, 'run', run);
      for (const [protein, result] of results) {
        updateScores.run(RECONCILED.pack(result), protein);
        this.replaceSuggestions(protein, result.suggestions);
      }
    });
    this.run = run;
  }

  /** Call it inside `write`. */
  replaceSuggestions(protein: number, suggestions: Suggestions): void {
    this.db.prepare('UPDATE summary SET suggestions = ? WHERE protein = ?').run(SUGGESTIONS.pack(suggestions), protein);
  }

  hitIdentities(protein: number): number[] {
    return this.hits(protein).map((hit) => hit.identities / hit.length);
  }

  hits(protein: number): Hit[] {
    return this.selectHits.all(protein);
  }

  hitDonors(protein: number): number[] {
    return this.selectHitDonors.all(protein);
  }

  embedding(protein: number): Uint8Array {
    return (
      this.db
        .prepare<[number], Uint8Array>('SELECT embedding FROM predictions WHERE protein = ?')
        .pluck()
        .get(protein) ?? new Uint8Array()
    );
  }

  /** As it was read. */
  record(protein: number): ProteinRecord {
    const { fastaId, flags, setAside } = this.proteins[protein];
    const [description, sequence, gene, loci] = this.db
      .prepare<[number], string[]>('SELECT description, sequence, gene, loci FROM protein_text WHERE id = ?')
      .raw()
      .get(protein) as string[];
    return {
      ...{ id: fastaId, description, sequence, gene: gene ?? undefined, loci: JSON.parse(loci) },
      ...{ flags: flags ? flags.split('; ') : [], setAside: setAside ?? undefined, isNucleotide: false, line: 0 },
    };
  }

  /** For each protein. */
  suggestions(): Suggestions[] {
    const sql = 'SELECT suggestions FROM protein LEFT JOIN summary ON protein = id ORDER BY id';
    return rawRows<[Uint8Array | null]>(this.db, sql).map(([blob]) => SUGGESTIONS.unpack(blob));
  }

  edgeCounts(): { edges: number; violatedEdges: number } {
    const [[edges, violatedEdges]] = rawRows<number[]>(
      this.db,
      'SELECT total(edges), total(violated_edges) FROM summary',
    );
    return { edges, violatedEdges };
  }

  /** The proteins, this one included, that share at least half of the longer of their two hit lists with it. */
  family(protein: number): number[] {
    const sql = `SELECT other.protein, count(*) FROM hit AS own JOIN hit AS other USING (donor) WHERE own.protein = ? GROUP BY other.protein`;
    const shared = this.db.prepare<[number], number[]>(sql).raw().all(protein);
    const close = shared.filter(
      ([other, count]) => 2 * count >= Math.max(this.proteins[protein].hits, this.proteins[other].hits),
    );
    return [...new Set([protein, ...close.map(([other]) => other)])];
  }

  knownTerms(protein: number): number[] {
    return this.db.prepare<[number], number>('SELECT term FROM known WHERE protein = ?').pluck().all(protein);
  }

  replaceKnown(pairs: [protein: number, term: number][]): void {
    this.write(() => {
      this.db.exec('DELETE FROM known');
      insertRows(this.db, 'known', new Map(pairs.map((pair) => [String(pair), pair])).values());
    });
  }

  get settings(): Settings {
    return { ...DEFAULT_SETTINGS, ...readMeta<Settings>(this.db, 'settings') };
  }

  updateSettings(change: Partial<Settings>): void {
    this.write(() => writeMeta(this.db, 'settings', { ...this.settings, ...change }));
  }

  /** Commits `work` to disk, or nothing of it, before returning. */
  write<T>(work: () => T): T {
    try {
      if (!this.db.inTransaction) this.db.exec('BEGIN IMMEDIATE');
      const result = work();
      this.db.exec('COMMIT');
      return result;
    } catch (error) {
      if (this.db.inTransaction) this.db.exec('ROLLBACK');
      throw explainFileError(this.file, error);
    } finally {
      this.claim();
    }
  }

  [Symbol.dispose](): void {
    this.db.close();
  }

  /** An open write transaction keeps other writers out and lets readers in, and the system ends it if we die. */
  private claim(): void {
    this.db.pragma('busy_timeout = 200');
    try {
      this.db.exec('BEGIN IMMEDIATE');
    } catch (error) {
      if (errorCode(error) === 'SQLITE_BUSY') {
        throw new UserError(
          'file',
          `${this.file} is open for editing in another Ontoscribe window or command. Close it there first.`,
        );
      }
      // A read-only project can still be browsed and exported.
      if (!errorCode(error)?.startsWith('SQLITE_READONLY')) throw error;
    } finally {
      this.db.pragma('busy_timeout = 10000');
    }
  }
}

function readRun(db: Db, file: string): Run {
  const run = readMeta<Run>(db, 'run');
  const unscored = db
    .prepare('SELECT 1 FROM protein WHERE set_aside ISNULL AND id NOT IN (SELECT protein FROM summary)')
    .get();
  if (run?.shard)
    throw new UserError(
      'file',
      `${file}: is shard ${run.shard.join(' of ')}. "ontoscribe merge" joins the shards into a project.`,
    );
  if (!run || unscored)
    throw new UserError('file', `${file}: its run is unfinished. Start the same run again to finish it.`);
  return run;
}
