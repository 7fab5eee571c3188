import type { EXCHANGE_INPUTS } from '../../contract/calls/exchange.ts';
import type { Handlers } from '../../contract/calls.ts';
import { checkExport } from '../../engine/service/export/checks.ts';
import { exportProject } from '../../engine/service/export/export.ts';
import { previewExport } from '../../engine/service/export/preview.ts';
import { changeNames, namesView } from '../../engine/service/review/name-edits.ts';
import {
  addEvidence,
  evidenceSources,
  removeSource,
  trustSource,
} from '../../engine/service/review/outside-evidence.ts';
import { validateGaf } from '../../engine/service/tools/validate.ts';
import type { Session } from './session.ts';

export function exchangeHandlers(session: Session): Handlers<keyof typeof EXCHANGE_INPUTS> {
  return {
    previewExport: () => previewExport(session.review, session.workbench.index, session.projectTask()),
    checkExport: () => checkExport(session.review, session.checkTask()),
    stopChecks: () => session.stopChecks(),
    /** The save dialog has already asked whether to replace the file. */
    export: ({ file, ...request }) =>
      session.holding((review) =>
        exportProject(review, { ...request, out: { path: file, replace: true } }, session.quietTask()),
      ),
    addEvidence: ({ file }) => session.changeProject((review, task) => addEvidence(review, file, task)),
    evidenceSources: () => evidenceSources(session.review),
    trustSource({ source, isTrusted }) {
      trustSource(session.review, source, isTrusted);
      session.reload(session.review);
    },
    removeSource({ source }) {
      removeSource(session.review, source);
      session.reload(session.review);
    },
    names: ({ protein }) => namesView(session.review, protein),
    editNames({ protein, names }) {
      changeNames(session.review, [protein], names);
    },
    loadKnown: ({ file }) => session.workbench.loadKnown(file, session.projectTask()),
    validate: (request) => validateGaf(request, session.quietTask()),
  };
}
