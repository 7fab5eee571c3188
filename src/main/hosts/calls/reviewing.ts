import type { REVIEWING_INPUTS } from '../../contract/calls/reviewing.ts';
import type { Handlers, Result } from '../../contract/calls.ts';
import type { UpgradePreview } from '../../contract/views.ts';
import { writeOutput } from '../../engine/base/output.ts';
import type { Task } from '../../engine/base/task.ts';
import { checkCurator, checkExportSettings } from '../../engine/curation/citations.ts';
import type { Action } from '../../engine/curation/history.ts';
import { thresholdCurve } from '../../engine/service/export/effect.ts';
import { decideInBulk, previewBulk } from '../../engine/service/review/bulk.ts';
import { describeCandidates, termsBelow, termsOfHits, viewHit } from '../../engine/service/review/candidate-terms.ts';
import { revisit, setPolicy, switchMethod } from '../../engine/service/review/changes.ts';
import { decideSingly, findReversals } from '../../engine/service/review/deciding.ts';
import { describeDecision, labelTerm, placeOfDecisions } from '../../engine/service/review/describe.ts';
import { searchLog } from '../../engine/service/review/log.ts';
import { mergeDecisions, openConflicts, readMerge, settleConflicts } from '../../engine/service/review/merging.ts';
import { summariseProject } from '../../engine/service/review/overview.ts';
import { proteinTextsOf } from '../../engine/service/review/protein-texts.ts';
import type { Review } from '../../engine/service/review/review.ts';
import { viewEvidence } from '../../engine/service/review/term-evidence.ts';
import { upgradeProject } from '../../engine/service/upgrade/upgrade.ts';
import type { Host } from '../../engine/workers/workers.ts';
import type { Session } from './session.ts';

const SHOWN_TERMS = 30;

export function reviewingHandlers(host: Host, session: Session): Handlers<keyof typeof REVIEWING_INPUTS> {
  const step = async (kind: 'undo' | 'redo'): Promise<Result<'undo'>> => {
    const work = (review: Review, task: Task): Promise<Action> => revisit(host, review, kind, task);
    const isChange = session.review.history.next(kind)?.target.change !== undefined;
    const { id, label, decisions } = await (isChange
      ? session.changeProject(work)
      : work(session.review, session.projectTask()));
    return { action: id, label, isChange, place: placeOfDecisions(session.review, decisions) };
  };
  return {
    open({ project }) {
      session.open(project);
      // If this fails, so does the first search, which says why.
      proteinTextsOf(session.review.project)
        .readAhead(session.projectTask().signal)
        .catch(() => {});
    },
    info: () => session.workbench.info(),
    overview: () => summariseProject(session.workbench),
    queue: ({ mode, filter, stamp, term, offset, limit }) =>
      session.workbench.queue(mode, filter, stamp, term).page(offset, limit),
    nextOpen: ({ mode, filter, stamp, term, start }) =>
      session.workbench.queue(mode, filter, stamp, term).nextOpen(start),
    protein: ({ protein, queue, ...choices }) => session.workbench.protein(protein, queue, choices),
    switchMethod: ({ method }) => session.changeProject((review, task) => switchMethod(host, review, method, {}, task)),
    setPolicy: (request) => session.changeProject((review, task) => setPolicy(host, review, request, task)),
    thresholdCurve: () => thresholdCurve(session.review, session.checkTask()),
    evidence: ({ protein, term }) => viewEvidence(session.review, protein, term),
    hit: ({ protein, donor }) => viewHit(session.review, protein, donor),
    termsOfHits: ({ protein, donor }) => termsOfHits(session.review, protein, donor),
    termsBelow: ({ protein, term }) => termsBelow(session.review, protein, term),
    searchTerms: ({ protein, text }) =>
      describeCandidates(session.review, protein, session.workbench.matcher.searchTerms(text, SHOWN_TERMS)),
    termsByMeaning: ({ text }) => session.workbench.explorer.termsByMeaning(text),
    relatedTerms: ({ term }) => session.workbench.explorer.relatedTerms(term),
    similarProteins: ({ protein }) => session.workbench.explorer.similarProteins(protein),
    upgrade(request) {
      const work = (old: Review, task: Task): Promise<UpgradePreview> => upgradeProject(host, old, request, task);
      return request.apply
        ? session.runOnProject(work, session.silentTask())
        : work(session.review, session.projectTask());
    },
    describeTerm: ({ term }) => labelTerm(session.review, term),
    conflicts: ({ choices }) => findReversals(session.review, choices),
    decide({ choices }) {
      decideSingly(session.review, choices);
      return session.review.history.nextId - 1;
    },
    previewBulk: ({ filter, verdict }) =>
      previewBulk(session.review, session.workbench.index, session.workbench.matcher.match(filter).rows, verdict),
    decideInBulk({ filter, verdict, comment }) {
      const { review, index, matcher } = session.workbench;
      decideInBulk(review, index, matcher.match(filter).rows, verdict, comment);
      return review.history.nextId - 1;
    },
    undo: () => step('undo'),
    redo: () => step('redo'),
    log: (search) => searchLog(session.review, search?.text),
    openConflicts: () =>
      openConflicts(session.review).map((pair) => pair.map((each) => describeDecision(session.review, each))),
    settleConflicts: ({ choices }) => settleConflicts(session.review, choices),
    saveImage: ({ file, bytes }) => writeOutput({ path: file, replace: true }, [bytes], session.quietTask().signal),
    saveFilters: ({ filters }) => session.review.project.updateSettings({ savedFilters: filters }),
    saveSetting({ name, value }) {
      const { review } = session;
      const { project } = review;
      if (name === 'name' || name === 'orcid') review.curator = checkCurator({ ...review.curator, [name]: value });
      else project.updateSettings({ export: checkExportSettings({ ...project.settings.export, [name]: value }) });
    },
    async mergeDecisions({ file, apply, ...choice }) {
      const { review, index } = session.workbench;
      const task = session.projectTask();
      return mergeDecisions(
        review,
        index,
        await readMerge(review, file, apply ? task : { ...task, note() {} }),
        choice,
        apply,
      );
    },
  };
}
