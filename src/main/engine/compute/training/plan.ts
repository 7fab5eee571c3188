import type { Trained, TrainingState, Weights } from './training.ts';

/** One model's training, in stretches that each end in a checkpoint. */
export interface Training {
  model: string;
  checkpoint: string;
  weights: Weights;
  totalSteps: number;
  /** At least. */
  stepsPerCheckpoint: number;
  /** Trains on a worker, up to `endStep`. */
  advance(state: TrainingState, endStep: number): Promise<Trained>;
  validate?(weights: Weights): Promise<number | undefined>;
}
