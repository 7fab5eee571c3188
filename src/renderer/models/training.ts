// Runs that make a reference or an encoder. The latest is kept, with its curves and notes, for the Models screen.
import { create } from 'zustand';
import type { Input } from '../../main/contract/calls.ts';
import type { CurvePoint } from '../../main/contract/events.ts';
import type { EncoderResult } from '../../main/contract/models.ts';
import type { ReferenceSummary } from '../../main/contract/views.ts';
import { call, change, isCancellation, reload } from '../app/engine.ts';
import { type Message, messageOf, say } from '../app/messages.tsx';
import { show, usePlace } from '../app/place.ts';
import { runInBackground } from '../app/runs.ts';
import { baseName, counted } from '../parts/format.ts';
import { offerReference } from '../parts/use-reference.tsx';

export type TrainingResult = { reference: ReferenceSummary } | { encoder: EncoderResult; file: string };

export interface Training {
  title: string;
  points: CurvePoint[];
  notes: string[];
  result?: TrainingResult;
  problem?: string;
}

type ReferenceMaker = 'buildReference' | 'fetchReference' | 'unpackReference';

export const useTraining = create<Training>(() => ({ title: '', points: [], notes: [] }));

export function trainingTitle(name: string, out: string | undefined): string {
  if (!out) return 'Making the default reference';
  return `${name === 'encode' ? 'Training' : 'Making'} ${baseName(out)}`;
}

export function makeReference<Name extends ReferenceMaker>(name: Name, input: Input<Name>): Promise<void> {
  const start = async (): Promise<TrainingResult> => {
    const reference = await call<ReferenceMaker>(name, input);
    offerReference(input.out);
    await reload();
    return { reference };
  };
  const action = { label: 'Annotate a genome', run: () => show('start') };
  const outcome = (): Message => ({ text: 'The reference is ready.', action });
  return train(trainingTitle(name, input.out), name !== 'unpackReference', start, outcome);
}

export function trainEncoder(input: Input<'encode'>): Promise<void> {
  const start = async (): Promise<TrainingResult> => ({ encoder: await call('encode', input), file: input.out });
  return train(trainingTitle('encode', input.out), true, start, () => ({
    text: `${baseName(input.out)} is ready.`,
    action: usePlace.getState().file
      ? { label: 'Use it in the open project', run: () => adoptVectors(input.out) }
      : { label: 'Show the result', run: () => show('models') },
  }));
}

export async function adoptVectors(file: string): Promise<void> {
  const terms = await change('useVectors', { file });
  say(`Related terms and similar proteins now come from ${baseName(file)}, which has ${counted(terms, 'term')}.`);
}

function train(
  title: string,
  isResumable: boolean,
  work: () => Promise<TrainingResult>,
  outcome: () => Message,
): Promise<void> {
  return runInBackground({
    title,
    isResumable,
    async start() {
      useTraining.setState({ title, points: [], notes: [] }, true);
      try {
        useTraining.setState({ result: await work() });
      } catch (error) {
        useTraining.setState({ problem: isCancellation(error) ? 'It was stopped.' : messageOf(error) });
        throw error;
      }
    },
    finish: () => ({ ...outcome(), stays: true }),
    onNote: (note) => useTraining.setState(({ notes }) => ({ notes: [...notes, note] })),
    onCurve: (point) => useTraining.setState(({ points }) => ({ points: [...points, point] })),
  });
}
