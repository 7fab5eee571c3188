const [BACTERIA, ARCHAEA, VIRUSES] = [2, 2157, 10239];

export function isProkaryote(lineage: number[]): boolean {
  return lineage.includes(BACTERIA) || lineage.includes(ARCHAEA);
}

/** NCBI wants an mRNA for each CDS of a eukaryote, and none elsewhere. */
export function hasTranscripts(lineage: number[]): boolean {
  return !isProkaryote(lineage) && !lineage.includes(VIRUSES);
}
