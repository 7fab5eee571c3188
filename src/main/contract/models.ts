export interface EncoderResult {
  terms: number;
  width: number;
  heldOutPairs: number;
  /** For telling related pairs from unrelated ones. */
  auc?: number;
}

/** The annotation models of Duong et al. `vectors` is Baseline2 with frozen term vectors. */
export const ANNOTATION_MODELS = ['deepgoseq', 'baseline1', 'baseline2', 'vectors'] as const;
export type AnnotationModel = (typeof ANNOTATION_MODELS)[number];

/** The least number of proteins that make a term a label, for MF, BP and CC. */
export const LABEL_CUT_OFFS = { standard: [50, 250, 50], expanded: [10, 50, 10] };

/** The sources that the fusion can be fitted without, to measure their worth. */
export const ABLATED_SOURCES = ['homology', 'network', 'lineage'] as const;
