import type { Statement } from 'better-sqlite3';
import type { Curator, ExportSettings, SavedFilter } from '../../../contract/inputs.ts';
import type { MethodName } from '../../../contract/methods.ts';
import { DEFAULT_THRESHOLD } from '../../../contract/review.ts';
import { errorCode, explainFileError, UserError } from '../../base/errors.ts';
import type { Decision, NewDecision } from '../../curation/decisions.ts';
import type { Action } from '../../curation/history.ts';
import type { Reconciled } from '../../curation/protein-result.ts';
import type { Suggestions } from '../../curation/suggestions.ts';
import type { Contig, ProteinRecord } from '../../formats/sequences/protein-record.ts';
import type { Ontology } from '../../ontology/ontology.ts';
import { priorsFrom, type TermCounts } from '../../ontology/term-counts.ts';
import type { Evidence } from '../../predict/evidence.ts';
import type { ProteinScores } from '../../reconcile/protein-scores.ts';
import type { TermFacts } from '../../reconcile/reconcile.ts';
import { type Db, insertRows, rawRows, readMeta, writeMeta } from '../database.ts';
import { DonorTables } from '../donor-tables.ts';
import { OntologyTables } from '../ontology-tables.ts';
import { Claims } from './claims.ts';
import { loadContigs } from './contigs.ts';
import { appendAction, loadActions, loadDecisions } from './decision-log.ts';
import { Findings } from './findings.ts';
import { type OpenedProject, openProjectFile } from './open.ts';
import { packReconciled, packSuggestions, SELECT_EVIDENCE, unpackScores, unpackSuggestions } from './results.ts';
import type { Run } from './run.ts';
import { loadTermFacts } from './term-facts.ts';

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
  /** Sources of outside evidence whose suggestions are exported without review. */
  trustedSources: string[];
}

const DEFAULT_SETTINGS: Settings = {
  export: { prefix: '', group: '', methodReference: '' },
  curators: [],
  savedFilters: [],
  trustedSources: [],
};

const SELECT_PROTEINS = `SELECT fasta_id AS fastaId, name, export_id AS exportId, symbol, gene_id AS geneId, length, flags,
  set_aside AS setAside, coalesce(hits, 0) AS hits FROM protein LEFT JOIN summary ON protein = id ORDER BY id`;

/** A finished project file. Proteins, terms and donors are named by their numbers in it. */
export class Project {
  readonly file: string;
  run: Run;
  readonly ontology: Ontology;
  readonly proteins: Protein[];
  readonly go: OntologyTables;
  readonly donors: DonorTables;
  readonly claims: Claims;
  readonly findings: Findings;
  readonly frequencies: Float32Array;
  readonly forbidden: Uint8Array;
  readonly counts: TermCounts;
  readonly information: Float32Array;
  readonly facts: TermFacts;
  private readonly opened: OpenedProject;
  private readonly db: Db;
  private readonly selectScores: Statement<[number], [Buffer, Buffer]>;
  private readonly selectEvidence: Statement<[number], Evidence>;
  private readonly selectDonors: Statement<[number], number>;

  constructor(file: string, access: 'read' | 'write') {
    this.file = file;
    this.opened = openProjectFile(file, access);
    const { db } = this.opened;
    this.db = db;
    try {
      if (access === 'write') this.lock();
      this.run = readRun(db, file);
      this.go = new OntologyTables(db);
      this.ontology = this.go.ontology;
      this.donors = new DonorTables(db);
      this.claims = new Claims(db);
      this.findings = new Findings(db);
      this.proteins = db.prepare<[], Protein>(SELECT_PROTEINS).all();
      const statistics = loadTermFacts(db, this.ontology.terms.length, this.run.trainingProteins);
      this.frequencies = statistics.frequencies;
      this.forbidden = statistics.forbidden;
      this.counts = statistics.counts;
      this.information = statistics.information;
      this.facts = { id: this.ontology.idNumbers, ...priorsFrom(this.counts) };
      this.selectScores = db
        .prepare<[number], [Buffer, Buffer]>(
          'SELECT terms, scores FROM predictions JOIN reconciled USING (protein) WHERE protein = ?',
        )
        .raw();
      this.selectDonors = db
        .prepare<[number], number>('SELECT donor FROM evidence WHERE protein = ? ORDER BY rank')
        .pluck();
      this.selectEvidence = db.prepare(SELECT_EVIDENCE);
    } catch (error) {
      this[Symbol.dispose]();
      throw explainFileError(file, error);
    }
  }

  get termNames(): string[] {
    return this.go.names;
  }

  scores(protein: number): ProteinScores {
    return unpackScores(this.selectScores.get(protein));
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
        updateScores.run(packReconciled(result), protein);
        this.replaceSuggestions(protein, result.suggestions);
      }
    });
    this.run = run;
  }

  /** Call it inside `write`. */
  replaceSuggestions(protein: number, suggestions: Suggestions): void {
    this.db.prepare('UPDATE summary SET suggestions = ? WHERE protein = ?').run(packSuggestions(suggestions), protein);
  }

  /** Best first. */
  evidence(protein: number): Evidence[] {
    return this.selectEvidence.all(protein);
  }

  /** The donors of `evidence`, which are quicker to read alone. */
  evidenceDonors(protein: number): number[] {
    return this.selectDonors.all(protein);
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
    const [description, sequence, details] = this.db
      .prepare<[number], string[]>('SELECT description, sequence, details FROM protein_text WHERE id = ?')
      .raw()
      .get(protein) as string[];
    return {
      ...JSON.parse(details),
      id: fastaId,
      description,
      sequence,
      flags: flags ? flags.split('; ') : [],
      setAside: setAside ?? undefined,
      isNucleotide: false,
      line: 0,
    };
  }

  /** Empty unless the project was made from gene models. */
  contigs(): Contig[] {
    return loadContigs(this.db);
  }

  /** For each protein. */
  suggestions(): Suggestions[] {
    const sql = 'SELECT suggestions FROM protein LEFT JOIN summary ON protein = id ORDER BY id';
    return rawRows<[Buffer | null]>(this.db, sql).map(([blob]) => unpackSuggestions(blob));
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
    const sql = `SELECT other.protein, count(*) FROM evidence AS own JOIN evidence AS other USING (donor) WHERE own.protein = ? GROUP BY other.protein`;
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

  /** Read in one transaction, so that another process's commit cannot fall between the two tables. */
  loadLog(): [Action[], Decision[]] {
    return this.reading((): [Action[], Decision[]] => [loadActions(this.db), loadDecisions(this.db)])();
  }

  /** Call it inside `write`. */
  appendAction(action: Action, decisions: NewDecision[]): void {
    appendAction(this.db, action, decisions);
  }

  /** Wraps `read` in a transaction, so that SQLite locks and checks the file once for all its queries. */
  reading<Args extends unknown[], T>(read: (...args: Args) => T): (...args: Args) => T {
    return this.db.transaction(read);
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
      this.lock();
    }
  }

  [Symbol.dispose](): void {
    this.opened[Symbol.dispose]();
  }

  /** An open write transaction keeps other writers out and lets readers in, and the system ends it if we die. */
  private lock(): void {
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
