import type { REVIEWING_INPUTS } from '../../contract/calls/reviewing.ts';
import type { Handlers } from '../../contract/calls.ts';
import type { UpgradePreview } from '../../contract/views.ts';
import type { Task } from '../../engine/base/task.ts';
import { checkCurator, checkExportSettings } from '../../engine/curation/citations.ts';
import { decideInBulk, decideSingly, findConflicts, previewBulk } from '../../engine/service/review/deciding.ts';
import { mergeDecisions } from '../../engine/service/review/decision-files.ts';
import { labelTerm } from '../../engine/service/review/describe.ts';
import { summariseProject } from '../../engine/service/review/overview.ts';
import { viewEvidence } from '../../engine/service/review/protein-views.ts';
import { switchMethod } from '../../engine/service/review/switch-method.ts';
import { upgradeProject } from '../../engine/service/upgrade/upgrade.ts';
import type { Host } from '../../engine/workers/workers.ts';
import type { Session } from './session.ts';

const SHOWN_TERMS = 30;

export function reviewingHandlers(host: Host, session: Session): Handlers<keyof typeof REVIEWING_INPUTS> {
  return {
    open: ({ project }) => session.open(project),
    info: () => session.workbench.info(),
    overview: () => summariseProject(session.review, session.workbench.index, session.workbench.matcher),
    queue: ({ mode, filter, stamp, offset, limit }) => session.workbench.queue(mode, filter, stamp).page(offset, limit),
    protein: ({ protein, queue, compare }) => session.workbench.protein(protein, queue, compare),
    async switchMethod({ method }) {
      const { review } = session.workbench;
      await session.run((task) => switchMethod(host, review, method, {}, task), session.projectTask());
      session.reload(review);
    },
    evidence: ({ protein, term }) => viewEvidence(session.review, protein, term),
    searchTerms: ({ text }) =>
      session.workbench.matcher.searchTerms(text, SHOWN_TERMS).map((term) => labelTerm(session.review, term)),
    termsByMeaning: ({ text }) => session.workbench.explorer.termsByMeaning(text),
    relatedTerms: ({ term }) => session.workbench.explorer.relatedTerms(term),
    similarProteins: ({ protein }) => session.workbench.explorer.similarProteins(protein),
    upgrade(request) {
      const work = (task: Task): Promise<UpgradePreview> => upgradeProject(host, session.review, request, task);
      return request.apply ? session.run(work, { ...session.projectTask(), note() {} }) : work(session.projectTask());
    },
    describeTerm: ({ term }) => labelTerm(session.review, term),
    conflicts: ({ choices }) => findConflicts(session.review, choices),
    decide: ({ choices }) => decideSingly(session.review, choices),
    previewBulk: ({ filter, verdict }) =>
      previewBulk(session.review, session.workbench.index, session.workbench.matcher.match(filter).rows, verdict),
    decideInBulk: ({ filter, verdict, comment }) =>
      decideInBulk(
        session.review,
        session.workbench.index,
        session.workbench.matcher.match(filter).rows,
        verdict,
        comment,
      ),
    undo: () => session.review.undo().label,
    redo: () => session.review.redo().label,
    log: () => session.workbench.log(),
    saveFilters: ({ filters }) => session.review.project.updateSettings({ savedFilters: filters }),
    saveSettings({ settings, curator }) {
      const [checkedSettings, checkedCurator] = [checkExportSettings(settings), checkCurator(curator)];
      session.review.project.updateSettings({ export: checkedSettings });
      session.review.curator = checkedCurator;
    },
    mergeDecisions: ({ file, keep }) => mergeDecisions(session.review, file, keep, session.projectTask()),
  };
}
