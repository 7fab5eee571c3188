import { DEFAULT_METHOD, METHODS, type MethodName } from '../../main/contract/methods.ts';
import { baseName, counted } from '../parts/format.ts';
import { call, change } from './engine.ts';
import { dismissErrors, say } from './messages.tsx';
import { restartQueue, showRows, usePlace } from './place.ts';
import { runInBackground } from './runs.ts';

export function switchMethod(method: MethodName = DEFAULT_METHOD): Promise<void> {
  const { title } = METHODS[method];
  return runInBackground({
    title: `Reconciling by ${title}`,
    start: () => change('switchMethod', { method }),
    finish() {
      restartQueue();
      return { text: `Now reconciled by: ${title}. Your decisions are kept.` };
    },
  });
}

export async function addEvidence(): Promise<void> {
  const file = await call('pickFile', { kind: 'table' });
  if (!file) return;
  const [source, before] = [baseName(file), usePlace.getState()];
  // Not awaited, so that other commands are heard meanwhile.
  void runInBackground({
    title: `Reading ${source}`,
    start: () => change('addEvidence', { file }),
    finish(proteins) {
      const [text, now] = [`${source} has evidence on ${counted(proteins, 'protein')}.`, usePlace.getState()];
      if (now.file !== before.file) return { text };
      const run = (): void => showRows('protein', { source });
      if (now === before) {
        run();
        return { text: `${text} These are its suggestions.` };
      }
      restartQueue();
      return { text, stays: true, action: { label: 'Review it', run } };
    },
  });
}

export async function loadKnown(): Promise<void> {
  const file = await call('pickFile', { kind: 'annotations' });
  if (!file) return;
  dismissErrors();
  say(`Known terms of ${counted(await change('loadKnown', { file }), 'protein')} are now outlined in the graph.`);
}
