import type { EncoderName } from '../../../contract/encoders.ts';
import {
  type BertAsData,
  type BertNameData,
  type BertPoolingData,
  planBertAs,
  planBertName,
  planBertPooling,
} from './bert.ts';
import { type GcnData, planGcn } from './gcn.ts';
import type { EncoderInputs, Plan } from './plan.ts';
import { type LanguageModelData, planBiLstm, planElmo, type RecurrentData } from './recurrent.ts';
import { planOnto2vec, type SkipGramData } from './skip-gram.ts';

export type EncoderData =
  BertAsData | BertNameData | BertPoolingData | GcnData | LanguageModelData | RecurrentData | SkipGramData;
export type EncoderPlan = Plan<EncoderData>;

export const PLANNERS: Record<EncoderName, (inputs: EncoderInputs) => EncoderPlan | Promise<EncoderPlan>> = {
  bilstm: planBiLstm,
  elmo: planElmo,
  'bert-as': planBertAs,
  bert12: (inputs) => planBertPooling('bert12', inputs),
  'bert11-12': (inputs) => planBertPooling('bert11-12', inputs),
  'bert-cls': (inputs) => planBertPooling('bert-cls', inputs),
  'bert-name': planBertName,
  gcn: planGcn,
  onto2vec: planOnto2vec,
};
