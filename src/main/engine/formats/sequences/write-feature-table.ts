// NCBI's five-column feature table, which table2asn and tbl2asn read.
import type { AnnotatedContig } from './annotated-gene.ts';
import { ncbiTerm, TERM_QUALIFIERS } from './gff-terms.ts';
import { type Dialect, type InsdcFeature, insdcFeatures, plainValue } from './insdc-features.ts';

/** `centre` is the submitter's name in the ids of proteins and transcripts. */
export function featureTableLines(contig: AnnotatedContig, hasTranscripts: boolean, centre: string): string[] {
  const dialect: Dialect = {
    hasTranscripts,
    repeatsGene: false,
    termOf: (term) => [TERM_QUALIFIERS[term.aspect], ncbiTerm(term)],
    idsOf: (_, name) => [
      ['protein_id', `gnl|${centre}|${name}`],
      ['transcript_id', hasTranscripts && `gnl|${centre}|mrna.${name}`],
    ],
  };
  const features = insdcFeatures(contig, dialect);
  return features.length > 0 ? [`>Feature ${contig.name}\n`, ...features.flatMap(featureLines)] : [];
}

function featureLines({ key, parts, lacksStart, lacksStop, qualifiers }: InsdcFeature): string[] {
  const places = parts.map(({ start, end, isReverse }, i) => {
    const [from, to] = isReverse ? [end, start] : [start, end];
    const [before, after] = [i === 0 && lacksStart ? '<' : '', i === parts.length - 1 && lacksStop ? '>' : ''];
    return `${before}${from}\t${after}${to}${i === 0 ? `\t${key}` : ''}\n`;
  });
  // Cross-references to NCBI's own records are NCBI's to add.
  const given = qualifiers.filter(
    ([name, value]) => name !== 'db_xref' || !/^(GenBank|GeneID|GI|RefSeq|NCBI_GP|taxon):/i.test(`${value}`),
  );
  return [
    ...places,
    ...given.map(([name, value]) => `\t\t\t${name}${value === true ? '' : `\t${plainValue(`${value}`)}`}\n`),
  ];
}
