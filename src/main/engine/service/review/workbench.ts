import type { Filter } from '../../../contract/inputs.ts';
import { DEFAULT_METHOD, type MethodName } from '../../../contract/methods.ts';
import type { QueueMode } from '../../../contract/review.ts';
import type { LogEntry, ProjectInfo, ProteinView } from '../../../contract/views.ts';
import { inputError } from '../../base/errors.ts';
import type { Task } from '../../base/task.ts';
import { fileSource } from '../../formats/text/lines.ts';
import { positiveTerms, readAnnotationSet } from '../../ontology/annotation-set.ts';
import { SAMPLE_NOTICE } from '../make/annotate.ts';
import { Explorer } from './explorer.ts';
import { Matcher } from './filter.ts';
import { viewProtein } from './protein-views.ts';
import { Queue } from './queue.ts';
import type { Review } from './review.ts';
import { SuggestionIndex } from './suggestion-index.ts';

const KEPT_QUEUES = 4;
const SHOWN_ACTIONS = 1000;

/** A project open for review, with the indexes that make a whole genome quick to browse. */
export class Workbench {
  readonly review: Review;
  readonly index: SuggestionIndex;
  readonly matcher: Matcher;
  readonly explorer: Explorer;
  private readonly claimSources: string[];
  private readonly queues = new Map<string, Queue>();

  constructor(review: Review) {
    this.review = review;
    this.index = new SuggestionIndex(this.review);
    this.matcher = new Matcher(this.review, this.index);
    this.explorer = new Explorer(review, this.index);
    this.claimSources = review.project.claims.sources();
    this.review.onChange = (proteins) => this.index.refresh(proteins);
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
      threshold: project.threshold,
      precision: method === DEFAULT_METHOD ? project.run.precision : undefined,
      claimSources: this.claimSources,
      file: project.file,
      goVersion: project.ontology.version,
      sampleNotice: isSample ? SAMPLE_NOTICE : undefined,
      notes: notes.filter((note) => note !== SAMPLE_NOTICE),
      exportSettings: project.settings.export,
      savedFilters: project.settings.savedFilters,
      nextUndo: history.nextUndo?.label,
      nextRedo: history.nextRedo?.label,
    };
  }

  /** The same arguments give the same rows; a new `stamp` applies the filter afresh. */
  queue(mode: QueueMode, filter: Filter, stamp: number): Queue {
    const key = JSON.stringify([mode, filter, stamp]);
    const queue = this.queues.get(key) ?? new Queue(this.review, this.index, mode, this.matcher.match(filter));
    this.queues.delete(key);
    this.queues.set(key, queue);
    if (this.queues.size > KEPT_QUEUES) this.queues.delete(this.queues.keys().next().value as string);
    return queue;
  }

  protein(protein: number, queue?: { filter: Filter; stamp: number }, compare?: MethodName): ProteinView {
    const { starts, terms } = this.index;
    const matching = queue ? this.queue('protein', queue.filter, queue.stamp).rowsOf(protein) : new Int32Array();
    const suggested = new Set(terms.subarray(starts[protein], starts[protein + 1]));
    return viewProtein(this.review, protein, suggested, new Set(matching.map((row) => terms[row])), compare);
  }

  /** Newest first. */
  log(): LogEntry[] {
    const { history } = this.review;
    return history.actions
      .slice(-SHOWN_ACTIONS)
      .reverse()
      .map((action) => {
        const decisions = history.decisionsOf(action);
        const reviews = [...new Set(decisions.map((each) => each.review))];
        return {
          ...action,
          decisions: decisions.length,
          reviews,
          authors: [...new Set(decisions.map((each) => each.curator))],
        };
      });
  }

  /** Loads annotations to show as outlines. They never change a score or an export. Returns how many proteins have some. */
  async loadKnown(file: string, task: Task): Promise<number> {
    const { review } = this;
    const { proteins, notes } = await readAnnotationSet(
      fileSource(file, task.signal),
      review.project.ontology,
      (row) => (review.findProtein(row.protein) === undefined ? 'their protein is not in the project' : undefined),
    );
    if (proteins.size === 0) throw inputError(file, undefined, "annotates none of this project's proteins");
    for (const note of notes) task.note(note);
    const pairs = [...proteins].flatMap(([id, { annotations }]) => {
      return positiveTerms(annotations).map((term): [number, number] => [review.findProtein(id) as number, term]);
    });
    review.project.replaceKnown(pairs);
    return proteins.size;
  }
}
