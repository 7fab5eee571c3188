import type { Filter } from '../../../contract/inputs.ts';
import { DEFAULT_METHOD } from '../../../contract/methods.ts';
import { narrowToQueue, type QueueMode } from '../../../contract/review.ts';
import type { ProjectInfo, ProteinView } from '../../../contract/views.ts';
import { inputError } from '../../base/errors.ts';
import type { Task } from '../../base/task.ts';
import { fileSource } from '../../formats/text/lines.ts';
import { positiveTerms, readAnnotationSet } from '../../ontology/annotation-set.ts';
import { GeneList } from '../genome/gene-list.ts';
import { Pathways } from '../genome/pathways.ts';
import { SAMPLE_NOTICE } from '../make/annotate.ts';
import { Explorer } from './explorer.ts';
import { Matcher } from './filter.ts';
import { ProteinLabels } from './protein-labels.ts';
import { type ViewChoices, viewProtein } from './protein-views.ts';
import { Queue } from './queue.ts';
import type { Review } from './review.ts';
import { SuggestionIndex } from './suggestion-index.ts';

const KEPT_STAMPS = 4;

/** A project open for review, with the indexes that make a whole genome quick to browse. */
export class Workbench {
  readonly review: Review;
  readonly index: SuggestionIndex;
  readonly matcher: Matcher;
  readonly explorer: Explorer;
  readonly labels: ProteinLabels;
  readonly genes: GeneList;
  private knownPathways: Pathways | undefined;
  private readonly claimSources: string[];
  private readonly upgradeCases: number;
  /** By stamp. A queue must not be made again while it is being worked through. */
  private readonly queues = new Map<number, Map<string, Queue>>();

  constructor(review: Review) {
    this.review = review;
    this.index = new SuggestionIndex(this.review);
    this.matcher = new Matcher(this.review, this.index);
    this.labels = new ProteinLabels(review);
    this.genes = new GeneList(review, this.index);
    this.explorer = new Explorer(review, this.index, this.labels);
    this.claimSources = review.project.claims.sources();
    this.upgradeCases = review.project.upgradeReport()?.length ?? 0;
    this.review.onChange = (proteins) => {
      this.index.refresh(proteins);
      this.labels.forget(proteins);
    };
  }

  get pathways(): Pathways {
    this.knownPathways ??= new Pathways(this.review, this.genes);
    return this.knownPathways;
  }

  info(): ProjectInfo {
    const { project, history, curator } = this.review;
    const { run } = project;
    const { method, notes, isSample } = run;
    return {
      fastaName: run.fastaName,
      organism: run.organism,
      taxon: run.taxon,
      referenceName: run.referenceName,
      backend: run.backend,
      date: run.date,
      source: run.source,
      methods: run.methods,
      method,
      curator,
      ...project.thresholds,
      experimentsOnly: project.settings.experimentsOnly,
      isReadOnly: project.isReadOnly,
      upgradeCases: this.upgradeCases,
      precision: method === DEFAULT_METHOD ? project.run.precision : undefined,
      claimSources: this.claimSources,
      file: project.file,
      goVersion: project.ontology.version,
      sampleNotice: isSample ? SAMPLE_NOTICE : undefined,
      notes: notes.filter((note) => note !== SAMPLE_NOTICE),
      exportSettings: project.settings.export,
      savedFilters: project.settings.savedFilters,
      nextUndo: history.next('undo')?.target.label,
      nextRedo: history.next('redo')?.target.label,
    };
  }

  /** The same arguments give the same rows; a new `stamp` applies the filter afresh. */
  queue(mode: QueueMode, filter: Filter, stamp: number, term?: number): Queue {
    const queues = this.queues.get(stamp) ?? new Map<string, Queue>();
    this.queues.delete(stamp);
    this.queues.set(stamp, queues);
    if (this.queues.size > KEPT_STAMPS) this.queues.delete(this.queues.keys().next().value as number);
    const key = JSON.stringify([mode, filter]);
    const queue = queues.get(key) ?? new Queue(this, mode, this.matcher.match(narrowToQueue(mode, filter)));
    queues.set(key, queue);
    return term === undefined ? queue : queue.within(term);
  }

  protein(protein: number, queue?: { filter: Filter; stamp: number }, choices: ViewChoices = {}): ProteinView {
    const { index } = this;
    const termsOf = (rows: Iterable<number>): Set<number> => new Set(Array.from(rows, (row) => index.terms[row]));
    const rows = index.rowsOf(protein);
    const own = queue && this.queue('protein', queue.filter, queue.stamp);
    const matching = termsOf(own?.itemsOf(protein) ?? []);
    const broughtUp = termsOf(rows.filter((row) => index.isBroughtUp(row)));
    return viewProtein(this, protein, { suggested: termsOf(rows), matching, broughtUp }, choices);
  }

  /** Loads annotations to show as outlines. They never change a score or an export. Returns how many proteins have some. */
  async loadKnown(file: string, task: Task): Promise<number> {
    const { review } = this;
    const { resolver } = review;
    const { proteins, notes } = await readAnnotationSet(
      fileSource(file, task.signal),
      review.project.ontology,
      (row) => (resolver.resolve(row.protein).problem ? 'their protein is not in the project' : undefined),
    );
    if (proteins.size === 0) throw inputError(file, undefined, "annotates none of this project's proteins");
    for (const note of notes) task.note(note);
    const pairs = [...proteins].flatMap(([id, { annotations }]) => {
      const terms = positiveTerms(annotations);
      return resolver.resolve(id).proteins.flatMap((protein) => terms.map((term): [number, number] => [protein, term]));
    });
    review.project.replaceKnown(pairs);
    return proteins.size;
  }
}
