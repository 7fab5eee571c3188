// Every call that the window can make. Each area's file in calls/ has a schema for the input and a type for the result.
import { z } from 'zod';
import { EVALUATING_INPUTS, type EvaluatingResults } from './calls/evaluating.ts';
import { EXCHANGE_INPUTS, type ExchangeResults } from './calls/exchange.ts';
import { holdsPaths } from './calls/fields.ts';
import { GENOME_INPUTS, type GenomeResults } from './calls/genome.ts';
import { MAKING_INPUTS, type MakingResults } from './calls/making.ts';
import { MODELS_INPUTS, type ModelsResults } from './calls/models.ts';
import { REVIEWING_INPUTS, type ReviewingResults } from './calls/reviewing.ts';
import type { SHELL_INPUTS, ShellResults } from './calls/shell.ts';

export const ENGINE_INPUTS = {
  ...MAKING_INPUTS,
  ...MODELS_INPUTS,
  ...REVIEWING_INPUTS,
  ...GENOME_INPUTS,
  ...EXCHANGE_INPUTS,
  ...EVALUATING_INPUTS,
};

/** The names of the fields that hold a path, in any call. */
export const PATH_FIELDS = [
  ...new Set(
    Object.values(ENGINE_INPUTS)
      .flatMap((input) => (input instanceof z.ZodObject ? Object.entries(input.shape) : []))
      .filter(([, field]) => holdsPaths(field))
      .map(([name]) => name),
  ),
];

type Inputs = typeof ENGINE_INPUTS & typeof SHELL_INPUTS;
type Results = MakingResults &
  ModelsResults &
  ReviewingResults &
  GenomeResults &
  ExchangeResults &
  EvaluatingResults &
  ShellResults;

export type EngineCall = keyof typeof ENGINE_INPUTS;
export type ShellCall = keyof typeof SHELL_INPUTS;
export type CallName = EngineCall | ShellCall;
export type Input<Name extends CallName> = z.infer<Inputs[Name]>;
// biome-ignore lint/suspicious/noConfusingVoidType: a handler with nothing to return must fit here
export type Result<Name extends CallName> = Name extends keyof Results ? Results[Name] : void;
export type Handlers<Names extends CallName> = {
  [Name in Names]: (input: Input<Name>) => Result<Name> | Promise<Result<Name>>;
};
