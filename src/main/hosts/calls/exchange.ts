import type { EXCHANGE_INPUTS } from '../../contract/calls/exchange.ts';
import type { Handlers } from '../../contract/calls.ts';
import { exportProject } from '../../engine/service/export/export.ts';
import { previewExport } from '../../engine/service/export/preview.ts';
import { addEvidence } from '../../engine/service/review/outside-evidence.ts';
import { validateGaf } from '../../engine/service/tools/validate.ts';
import type { Session } from './session.ts';

export function exchangeHandlers(session: Session): Handlers<keyof typeof EXCHANGE_INPUTS> {
  return {
    previewExport: () => previewExport(session.review, session.projectTask()),
    /** The save dialog has already asked whether to replace the file. */
    export: ({ file, ...request }) =>
      exportProject(session.review, { ...request, out: { path: file, replace: true } }, session.projectTask()),
    async addEvidence({ file }) {
      const { review } = session.workbench;
      const proteins = await session.run((task) => addEvidence(review, file, task), session.projectTask());
      session.reload(review);
      return proteins;
    },
    loadKnown: ({ file }) => session.workbench.loadKnown(file, session.projectTask()),
    validate: (request) => validateGaf(request, session.quietTask()),
  };
}
