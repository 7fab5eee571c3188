import type { MODELS_INPUTS } from '../../contract/calls/models.ts';
import type { Handlers } from '../../contract/calls.ts';
import { inspectReference } from '../../engine/service/make/inspect.ts';
import { buildReference } from '../../engine/service/reference/build.ts';
import { defaultReference, referenceOrDefault } from '../../engine/service/reference/default-place.ts';
import { fetchReference } from '../../engine/service/reference/fetch.ts';
import { packReference, unpackReference } from '../../engine/service/reference/pack.ts';
import { adoptVectors } from '../../engine/service/review/term-vectors.ts';
import { diagnose } from '../../engine/service/tools/doctor.ts';
import { encodeTerms } from '../../engine/service/tools/encoding/encode.ts';
import type { Host } from '../../engine/workers/workers.ts';
import type { Session } from './session.ts';

export function modelsHandlers(host: Host, session: Session): Handlers<keyof typeof MODELS_INPUTS> {
  return {
    inspectReference: ({ reference }) => inspectReference(reference),
    defaultReference() {
      const folder = defaultReference();
      return folder ? { ...inspectReference(folder), folder } : null;
    },
    // The save dialog has already asked whether to replace the file.
    packReference: ({ reference, out }) =>
      session.run((task) => packReference(referenceOrDefault(reference), { path: out, replace: true }, task)),
    unpackReference: ({ file, out }) => session.run((task) => unpackReference(file, out, task)).then(inspectReference),
    backends: () => diagnose(host, session.quietTask()),
    buildReference: (request) =>
      session.run((task) => buildReference(host, request, task)).then(() => inspectReference(request.out)),
    fetchReference: (request) =>
      session.run((task) => fetchReference(host, request, task)).then(({ out }) => inspectReference(out)),
    encode: (request) =>
      session.run((task) => encodeTerms(host, { ...request, out: { path: request.out, replace: true } }, task)),
    async useVectors({ file }) {
      const { review } = session;
      const terms = await session.holding((own) => adoptVectors(own, file, session.quietTask()));
      session.reload(review);
      return terms;
    },
  };
}
