/** Each export's title, the ending of its file name, and the heading of its button. Those without one have a card of their own. */
export const EXPORTS = {
  gaf: { title: 'GAF 2.2', ending: 'gaf', group: undefined },
  gpad: { title: 'GPAD 2.0', ending: 'gpad', group: 'For databases' },
  gpi: { title: 'GPI 2.0', ending: 'gpi', group: 'For databases' },
  gff3: { title: 'GFF3', ending: 'annotated.gff3', group: undefined },
  genes: { title: 'Gene table', ending: 'genes.tsv', group: undefined },
  tbl: { title: 'NCBI table', ending: 'tbl', group: undefined },
  genbank: { title: 'GenBank', ending: 'annotated.gbk', group: undefined },
  topgo: { title: 'topGO', ending: 'topgo.txt', group: 'For enrichment' },
  clusterprofiler: { title: 'clusterProfiler', ending: 'term2gene.tsv', group: 'For enrichment' },
  goatools: { title: 'GOATOOLS', ending: 'id2gos.txt', group: 'For enrichment' },
  slim: { title: 'GO-slim counts', ending: 'slim.tsv', group: 'For enrichment' },
  xlsx: { title: 'Spreadsheet', ending: 'xlsx', group: 'For people' },
  report: { title: 'Report', ending: 'html', group: 'For people' },
  decisions: { title: 'Decisions', ending: 'decisions.tsv', group: 'For people' },
  log: { title: 'Decision log', ending: 'log.tsv', group: 'For people' },
  upgrade: { title: 'Upgrade report', ending: 'upgrade.tsv', group: undefined },
  scores: { title: 'Reconciled scores', ending: 'scores.tsv', group: 'For programs' },
  predicted: { title: 'Predicted scores', ending: 'predicted.tsv', group: 'For programs' },
  proteins: { title: 'Proteins and their ids', ending: 'proteins.tsv', group: 'For programs' },
};
export type ExportFormat = keyof typeof EXPORTS;
export const EXPORT_FORMATS = Object.keys(EXPORTS) as [ExportFormat, ...ExportFormat[]];

/** Those that hold the genes' names, and can take the user's own gene models. */
export const GENOME_FORMATS: ExportFormat[] = ['genes', 'tbl', 'genbank', 'gff3'];

/** A file of another tool's results that a project holds. */
export interface EvidenceSource {
  source: string;
  proteins: number;
  /** Those that it suggests. */
  terms: number;
  isTrusted: boolean;
}
