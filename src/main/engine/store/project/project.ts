import { accessSync, constants } from 'node:fs';
import { dirname } from 'node:path';
import type { Statement } from 'better-sqlite3';
import type { Curator, ExportPolicy, ExportSettings, SavedFilter } from '../../../contract/inputs.ts';
import { DEFAULT_METHOD } from '../../../contract/methods.ts';
import { DEFAULT_THRESHOLD } from '../../../contract/review.ts';
import type { UpgradeCase } from '../../../contract/views.ts';
import { errorCode, explainFileError, UserError } from '../../base/errors.ts';
import type { Action } from '../../curation/history.ts';
import type { Suggestions, Thresholds } from '../../curation/suggestions.ts';
import type { Contig, ProteinRecord } from '../../formats/sequences/protein-record.ts';
import type { ActivityTie } from '../../ontology/activity-ties.ts';
import type { Ontology } from '../../ontology/ontology.ts';
import { priorsFrom, type TermCounts } from '../../ontology/term-counts.ts';
import type { Evidence } from '../../predict/evidence.ts';
import type { ProteinScores } from '../../reconcile/protein-scores.ts';
import type { TermFacts } from '../../reconcile/reconcile.ts';
import { type Db, explainDatabaseError, insertRows, rawRows, readMeta, writeMeta } from '../database.ts';
import { Claims } from './claims.ts';
import { loadContigs } from './contigs.ts';
import { appendAction, loadActions, sequenceChecksum } from './decision-log.ts';
import { ProjectDonors } from './donors.ts';
import { keepEvidence, swapEvidence } from './earlier-evidence.ts';
import { EvidenceTable } from './evidence.ts';
import { Findings } from './findings.ts';
import { renewMark } from './journal.ts';
import { ProjectOntology } from './ontology.ts';
import { type OpenedProject, openProjectFile } from './open.ts';
import {
  type PackedReconciled,
  packSuggestions,
  type ScoreBlobs,
  SELECT_SCORES,
  unpackScores,
  unpackSuggestions,
} from './results.ts';
import type { Run } from './run.ts';
import { PROJECT_FORMAT } from './schema.ts';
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

export interface Settings extends Omit<ExportPolicy, 'method'> {
  export: ExportSettings;
  /** By login name, so that a colleague who is sent the file does not sign as its last curator. */
  curators: [login: string, curator: Curator][];
  savedFilters: SavedFilter[];
}

const DEFAULT_SETTINGS: Settings = {
  export: { prefix: '', group: '', methodReference: '' },
  curators: [],
  savedFilters: [],
  thresholds: {},
  experimentsOnly: false,
  trustedSources: [],
};

const SELECT_PROTEINS = `SELECT fasta_id AS fastaId, name, export_id AS exportId, symbol, gene_id AS geneId, length, flags,
  set_aside AS setAside, coalesce(hits, 0) AS hits FROM protein LEFT JOIN summary ON protein = id ORDER BY id`;

const UPDATE_SUGGESTIONS = 'UPDATE summary SET suggestions = ? WHERE protein = ?';

/** A finished project file. Proteins, terms and donors are named by their numbers in it. */
export class Project {
  readonly file: string;
  /** It was opened for editing, but cannot be written. */
  readonly isReadOnly: boolean = false;
  readonly ontology: Ontology;
  readonly proteins: Protein[];
  readonly go: ProjectOntology;
  readonly donors: ProjectDonors;
  readonly claims: Claims;
  readonly findings: Findings;
  readonly frequencies: Float32Array;
  readonly forbidden: Uint8Array;
  readonly counts: TermCounts;
  readonly information: Float32Array;
  readonly facts: TermFacts;
  private readonly opened: OpenedProject;
  private readonly db: Db;
  private meta: { run: Run; settings: Settings } | undefined;
  private isWriting = false;
  private readonly selectScores: Statement<[number], ScoreBlobs>;
  private readonly hits: EvidenceTable;
  private readonly selectText: Statement<[number], string[]>;

  constructor(file: string, access: 'read' | 'write') {
    this.file = file;
    this.opened = openProjectFile(file, access);
    const { db } = this.opened;
    this.db = db;
    try {
      // A reader's transaction lasts as long as it does, so that all that it reads is one state of the project.
      if (access === 'read') db.exec('BEGIN');
      else this.isReadOnly = !(this.lock() && isWritable(file));
      checkFinished(db, file);
      this.go = new ProjectOntology(db);
      this.ontology = this.go.ontology;
      this.donors = new ProjectDonors(db);
      this.hits = new EvidenceTable(db);
      this.claims = new Claims(db);
      this.findings = new Findings(db);
      this.proteins = db.prepare<[], Protein>(SELECT_PROTEINS).all();
      const statistics = loadTermFacts(db, this.run.trainingProteins);
      this.frequencies = statistics.frequencies;
      this.forbidden = statistics.forbidden;
      this.counts = statistics.counts;
      this.information = statistics.information;
      this.facts = { id: this.ontology.idNumbers, ...priorsFrom(this.counts) };
      this.selectScores = db.prepare<[number], ScoreBlobs>(SELECT_SCORES).raw();
      this.selectText = db
        .prepare<[number], string[]>('SELECT description, sequence, details FROM protein_text WHERE id = ?')
        .raw();
    } catch (error) {
      this[Symbol.dispose]();
      throw explainDatabaseError(file, PROJECT_FORMAT, error);
    }
  }

  get wasMigrated(): boolean {
    return this.opened.wasMigrated;
  }

  get termNames(): string[] {
    return this.go.names;
  }

  scores(protein: number): ProteinScores {
    try {
      return unpackScores(this.selectScores.get(protein));
    } catch (error) {
      throw explainDatabaseError(this.file, PROJECT_FORMAT, error);
    }
  }

  get run(): Run {
    return this.loadMeta().run;
  }

  get exportPolicy(): ExportPolicy {
    const { thresholds, experimentsOnly, trustedSources } = this.settings;
    return { method: this.run.method, thresholds, experimentsOnly, trustedSources };
  }

  get threshold(): number {
    return this.thresholdUnder(this.exportPolicy);
  }

  /** The export threshold, and its counterpart for scores that are not yet reconciled. */
  get thresholds(): Thresholds {
    return this.thresholdsUnder(this.exportPolicy);
  }

  thresholdsUnder({ method, thresholds }: Pick<ExportPolicy, 'method' | 'thresholds'>): Thresholds {
    const [threshold, predictedThreshold] = [method, DEFAULT_METHOD].map((each) =>
      this.thresholdUnder({ method: each, thresholds }),
    );
    return { threshold, predictedThreshold };
  }

  thresholdUnder({ method, thresholds }: Pick<ExportPolicy, 'method' | 'thresholds'>): number {
    return thresholds[method] ?? this.run.methods[method]?.threshold ?? DEFAULT_THRESHOLD;
  }

  /** `results` are what the new method or threshold makes of each protein. */
  replacePolicy({ method, ...settings }: ExportPolicy, results: Map<number, Partial<PackedReconciled>>): void {
    const updateScores = this.db.prepare('UPDATE reconciled SET scores = ? WHERE protein = ?');
    const updateSuggestions = this.db.prepare(UPDATE_SUGGESTIONS);
    this.write(() => {
      this.changeMeta('run', { ...this.run, method });
      this.updateSettings(settings);
      for (const [protein, { reconciled, suggestions }] of results) {
        if (reconciled) updateScores.run(reconciled, protein);
        if (suggestions) updateSuggestions.run(suggestions, protein);
      }
    });
  }

  /** Call it inside `write`. */
  replaceSuggestions(protein: number, suggestions: Suggestions): void {
    this.db.prepare(UPDATE_SUGGESTIONS).run(packSuggestions(suggestions), protein);
  }

  /** Best first. */
  evidence(protein: number): Evidence[] {
    return this.hits.of(protein);
  }

  /** The donors of `evidence`, which are quicker to read alone. */
  evidenceDonors(protein: number): number[] {
    return this.hits.donorsOf(protein);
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
    const [description, sequence, details] = this.selectText.get(protein) as string[];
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
  contigs({ withBases } = { withBases: true }): Contig[] {
    return loadContigs(this.db, withBases);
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
    if (this.proteins[protein].hits === 0) return [protein];
    const shared = Map.groupBy(this.hits.on(this.evidenceDonors(protein)), (hit) => hit.protein);
    const close = [...shared].filter(
      ([other, { length }]) => 2 * length >= Math.max(this.proteins[protein].hits, this.proteins[other].hits),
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

  /** Undefined in a project of release 0.1.0. */
  activityTies(): ActivityTie[] | undefined {
    return readMeta(this.db, 'ties');
  }

  /** The proteins that align with a donor by at least so many bits. */
  proteinsAligning(donors: number[], bits: number): number[] {
    return [...new Set(this.hits.on(donors).flatMap((hit) => (hit.bits >= bits ? hit.protein : [])))];
  }

  /** One for each term. */
  replaceVectors(vectors: Uint8Array[]): void {
    this.write(() => {
      this.db.exec('DELETE FROM term_vector');
      insertRows(this.db, 'term_vector', vectors.entries());
    });
  }

  get settings(): Settings {
    return this.loadMeta().settings;
  }

  updateSettings(change: Partial<Settings>): void {
    this.write(() => this.changeMeta('settings', { ...this.settings, ...change }));
  }

  /** What could not simply follow, in every upgrade that led to this project. Undefined if none did. */
  upgradeReport(): UpgradeCase[] | undefined {
    return readMeta(this.db, 'upgrade');
  }

  saveUpgradeReport(cases: UpgradeCase[]): void {
    this.write(() => writeMeta(this.db, 'upgrade', cases));
  }

  checksum(protein: number): string {
    return sequenceChecksum(this.record(protein).sequence);
  }

  loadLog(): Action[] {
    return loadActions(this.db);
  }

  /** Saves an action together with its `work`. What that does to a source of outside evidence can be taken back. */
  appendAction(action: Action, work?: () => void): void {
    this.write(() => {
      if (action.change?.source) keepEvidence(this.db, action.id, action.change.source);
      work?.();
      appendAction(this.db, this.ontology, action);
    });
  }

  /** Undoes or redoes what an action did to a source of outside evidence. Returns the proteins whose claims may differ. */
  swapEvidence(action: number, source: string): Set<number> {
    return this.write(() => swapEvidence(this.db, action, source));
  }

  /** Wraps `read` in a transaction, so that SQLite locks and checks the file once for all its queries. */
  reading<Args extends unknown[], T>(read: (...args: Args) => T): (...args: Args) => T {
    return this.db.transaction(read);
  }

  /** Commits `work` to disk, or nothing of it, before returning. Inside another `write`, it is part of that one. */
  write<T>(work: () => T): T {
    if (this.isWriting) return work();
    this.isWriting = true;
    try {
      if (!this.db.inTransaction) this.db.exec('BEGIN IMMEDIATE');
      renewMark(this.db);
      const result = work();
      this.db.exec('COMMIT');
      return result;
    } catch (error) {
      if (this.db.inTransaction) this.db.exec('ROLLBACK');
      this.meta = undefined;
      if (errorCode(error) !== 'SQLITE_BUSY') throw explainFileError(this.file, error);
      throw new UserError(
        'file',
        `${this.file} is in use by another command, such as an export. Try again when that has finished.`,
      );
    } finally {
      this.isWriting = false;
      this.lock();
    }
  }

  [Symbol.dispose](): void {
    this.opened[Symbol.dispose]();
  }

  private loadMeta(): { run: Run; settings: Settings } {
    this.meta ??= {
      run: readMeta(this.db, 'run') as Run,
      settings: { ...DEFAULT_SETTINGS, ...readMeta<Settings>(this.db, 'settings') },
    };
    return this.meta;
  }

  private changeMeta(key: 'run' | 'settings', value: Run | Settings): void {
    writeMeta(this.db, key, value);
    this.meta = undefined;
  }

  /** An open write transaction keeps other writers out and lets readers in, and the system ends it if we die. */
  private lock(): boolean {
    try {
      this.db.exec('PRAGMA busy_timeout = 200; BEGIN IMMEDIATE');
      return !this.db.readonly;
    } catch (error) {
      if (errorCode(error) === 'SQLITE_BUSY') {
        throw new UserError(
          'file',
          `${this.file} is open for editing in another Ontoscribe window or command. Close it there first.`,
        );
      }
      // A read-only project can still be browsed and exported.
      if (!errorCode(error)?.startsWith('SQLITE_READONLY')) throw error;
      return false;
    } finally {
      this.db.exec('PRAGMA busy_timeout = 10000');
    }
  }
}

function checkFinished(db: Db, file: string): void {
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
}

/** SQLite needs the folder too, for its journal. */
function isWritable(file: string): boolean {
  try {
    for (const path of [file, dirname(file)]) accessSync(path, constants.W_OK);
    return true;
  } catch {
    return false;
  }
}
