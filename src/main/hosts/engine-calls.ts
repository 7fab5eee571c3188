import type { EngineCall, Handlers } from '../contract/calls.ts';
import type { EngineEvent } from '../contract/events.ts';
import type { UpgradePreview } from '../contract/views.ts';
import { UserError } from '../engine/base/errors.ts';
import type { Task } from '../engine/base/task.ts';
import { checkCurator, checkExportSettings } from '../engine/curation/citations.ts';
import { exportProject } from '../engine/service/export/export.ts';
import { previewExport } from '../engine/service/export/preview.ts';
import { annotate, sampleGenome } from '../engine/service/make/annotate.ts';
import { importScores } from '../engine/service/make/import-scores.ts';
import { findOrganisms, inspectInput, inspectReference } from '../engine/service/make/inspect.ts';
import { learn } from '../engine/service/make/learn/learn.ts';
import { buildReference } from '../engine/service/reference/build.ts';
import { fetchReference } from '../engine/service/reference/fetch.ts';
import { decideInBulk, decideSingly, findConflicts, previewBulk } from '../engine/service/review/deciding.ts';
import { mergeDecisions } from '../engine/service/review/decision-files.ts';
import { labelTerm } from '../engine/service/review/describe.ts';
import { addEvidence } from '../engine/service/review/outside-evidence.ts';
import { summariseProject } from '../engine/service/review/overview.ts';
import { viewEvidence } from '../engine/service/review/protein-views.ts';
import { Review } from '../engine/service/review/review.ts';
import { switchMethod } from '../engine/service/review/switch-method.ts';
import { Workbench } from '../engine/service/review/workbench.ts';
import { diagnose } from '../engine/service/tools/doctor.ts';
import { encodeTerms } from '../engine/service/tools/encoding/encode.ts';
import { compareMethods } from '../engine/service/tools/evaluate.ts';
import { validateGaf } from '../engine/service/tools/validate.ts';
import { upgradeProject } from '../engine/service/upgrade/upgrade.ts';
import { holdsData } from '../engine/store/project/project-draft.ts';
import type { Host } from '../engine/workers/workers.ts';

const SHOWN_TERMS = 30;
const PROGRESS_MS = 100;

/** Binds the window's calls to the use cases. It holds the open project and the run in progress. */
export function engineHandlers(host: Host, notify: (event: EngineEvent) => void): Handlers<EngineCall> {
  let opened: { workbench: Workbench; closing: AbortController } | undefined;
  let running: AbortController | undefined;
  const bench = (): Workbench => {
    if (!opened) throw new UserError('cancelled', 'No project is open.');
    return opened.workbench;
  };
  const quietTask = (signal = new AbortController().signal): Task => ({
    signal,
    progress() {},
    note: (message) => notify({ kind: 'note', message }),
    curve: (point) => notify({ kind: 'curve', point }),
  });
  /** Work on the open project stops when that is closed. */
  const projectTask = (): Task => quietTask(opened?.closing.signal);
  const close = (): void => {
    opened?.closing.abort();
    opened?.workbench.review[Symbol.dispose]();
    opened = undefined;
  };
  /** Long work goes one piece at a time, with progress, and can be cancelled. */
  const run = async <T>(work: (task: Task) => Promise<T>, task = quietTask()): Promise<T> => {
    if (running) throw new UserError('bad-input', 'Another run is in progress. Wait for it, or cancel it.');
    running = new AbortController();
    let reported = { stage: '', time: 0 };
    const progress: Task['progress'] = (update) => {
      if (update.stage === reported.stage && performance.now() - reported.time < PROGRESS_MS) return;
      reported = { stage: update.stage, time: performance.now() };
      notify({ kind: 'progress', progress: update });
    };
    try {
      return await work({ ...task, progress, signal: AbortSignal.any([running.signal, task.signal]) });
    } finally {
      running = undefined;
    }
  };
  /** A run's notes are kept in its project and shown on the overview. */
  const makeProject = (work: (task: Task) => Promise<void>): Promise<void> => run(work, { ...quietTask(), note() {} });
  return {
    inspectReference: ({ reference }) => inspectReference(reference),
    findOrganisms: ({ reference, text }) => findOrganisms(reference, text),
    inspectInput: (request) => inspectInput(request, quietTask()),
    annotate: (request) => makeProject((task) => annotate(host, request, task)),
    async annotateSample({ project }) {
      // The sample may have been reviewed, or reconciled another way, since it was made.
      if (!holdsData(project)) await makeProject((task) => annotate(host, { ...sampleGenome(host), project }, task));
    },
    learn: (request) => makeProject((task) => learn(host, request, task)),
    importScores: (request) => makeProject((task) => importScores(host, request, task)),
    backends: () => diagnose(host, quietTask()),
    buildReference: (request) =>
      run((task) => buildReference(host, request, task)).then(() => inspectReference(request.out)),
    fetchReference: (request) =>
      run((task) => fetchReference(host, request, task)).then(() => inspectReference(request.out)),
    encode: (request) =>
      run((task) => encodeTerms(host, { ...request, out: { path: request.out, replace: true } }, task)),
    validate: (request) => validateGaf(request, quietTask()),
    upgrade(request) {
      const work = (task: Task): Promise<UpgradePreview> => upgradeProject(host, bench().review, request, task);
      return request.apply ? run(work, { ...projectTask(), note() {} }) : work(projectTask());
    },
    async addEvidence({ file }) {
      const { review } = bench();
      const proteins = await run((task) => addEvidence(review, file, task), projectTask());
      if (opened) opened.workbench = new Workbench(review);
      return proteins;
    },
    async switchMethod({ method }) {
      const { review } = bench();
      await run((task) => switchMethod(host, review, method, {}, task), projectTask());
      if (opened) opened.workbench = new Workbench(review);
    },
    compareMethods: (request) => run((task) => compareMethods(host, bench().review, request, task), projectTask()),
    cancelRun: () => running?.abort(),
    open({ project }) {
      if (opened?.workbench.review.project.file === project) return;
      const workbench = new Workbench(new Review(project, 'write'));
      close();
      opened = { workbench, closing: new AbortController() };
    },
    info: () => bench().info(),
    overview: () => summariseProject(bench().review, bench().index, bench().matcher),
    queue: ({ mode, filter, stamp, offset, limit }) => bench().queue(mode, filter, stamp).page(offset, limit),
    protein: ({ protein, queue, compare }) => bench().protein(protein, queue, compare),
    evidence: ({ protein, term }) => viewEvidence(bench().review, protein, term),
    searchTerms: ({ text }) =>
      bench()
        .matcher.searchTerms(text, SHOWN_TERMS)
        .map((term) => labelTerm(bench().review, term)),
    termsByMeaning: ({ text }) => bench().explorer.termsByMeaning(text),
    relatedTerms: ({ term }) => bench().explorer.relatedTerms(term),
    similarProteins: ({ protein }) => bench().explorer.similarProteins(protein),
    describeTerm: ({ term }) => labelTerm(bench().review, term),
    conflicts: ({ choices }) => findConflicts(bench().review, choices),
    decide: ({ choices }) => decideSingly(bench().review, choices),
    previewBulk: ({ filter, verdict }) =>
      previewBulk(bench().review, bench().index, bench().matcher.match(filter).rows, verdict),
    decideInBulk: ({ filter, verdict, comment }) =>
      decideInBulk(bench().review, bench().index, bench().matcher.match(filter).rows, verdict, comment),
    undo: () => bench().review.undo().label,
    redo: () => bench().review.redo().label,
    log: () => bench().log(),
    saveFilters: ({ filters }) => bench().review.project.updateSettings({ savedFilters: filters }),
    saveSettings({ settings, curator }) {
      const [checkedSettings, checkedCurator] = [checkExportSettings(settings), checkCurator(curator)];
      bench().review.project.updateSettings({ export: checkedSettings });
      bench().review.curator = checkedCurator;
    },
    loadKnown: ({ file }) => bench().loadKnown(file, projectTask()),
    mergeDecisions: ({ file, keep }) => mergeDecisions(bench().review, file, keep, projectTask()),
    previewExport: () => previewExport(bench().review, projectTask()),
    // The save dialog has already asked whether to replace the file.
    export: ({ file, ...request }) =>
      exportProject(bench().review, { ...request, out: { path: file, replace: true } }, projectTask()),
  };
}
