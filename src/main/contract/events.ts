export type ErrorCode =
  | 'bad-input'
  | 'file'
  | 'exists'
  | 'needs-lineage'
  | 'backend'
  | 'newer-format'
  | 'engine-stopped'
  | 'cancelled'
  | 'internal';

export interface Failure {
  code: ErrorCode;
  message: string;
}

/** Errors lose their fields on the way to the window, so every reply is plain data. */
export type Reply<T> = { ok: true; value: T } | { ok: false; failure: Failure };

export interface Progress {
  stage: string;
  /** Null while the stage's size is unknown. */
  fraction: number | null;
  secondsLeft: number | null;
}

/** One checkpoint of a model's training. */
export interface CurvePoint {
  model: string;
  step: number;
  totalSteps: number;
  loss: number;
  /** On held-out pairs of terms. */
  auc?: number;
}

export type EngineEvent =
  { kind: 'curve'; point: CurvePoint } | { kind: 'progress'; progress: Progress } | { kind: 'note'; message: string };
