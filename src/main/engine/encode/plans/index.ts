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
import type { Material, Plan } from './plan.ts';
import { type LanguageModelData, planBiLstm, planElmo, type RecurrentData } from './recurrent.ts';
import { planOnto2vec, type SkipGramData } from './skip-gram.ts';

export type EncoderData =
  BertAsData | BertNameData | BertPoolingData | GcnData | LanguageModelData | RecurrentData | SkipGramData;
export type EncoderPlan = Plan<EncoderData>;

export const PLANNERS: Record<EncoderName, (material: Material) => EncoderPlan | Promise<EncoderPlan>> = {
  bilstm: planBiLstm,
  elmo: planElmo,
  'bert-as': planBertAs,
  bert12: (material) => planBertPooling('bert12', material),
  'bert11-12': (material) => planBertPooling('bert11-12', material),
  'bert-cls': (material) => planBertPooling('bert-cls', material),
  'bert-name': planBertName,
  gcn: planGcn,
  onto2vec: planOnto2vec,
};
