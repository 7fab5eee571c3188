import type { Citation, Curator, ExportSettings } from '../../contract/inputs.ts';
import { quote, UserError } from '../base/errors.ts';

export const DEFAULT_GROUP = 'Ontoscribe';
/** Obozinski et al. (2008). No GO_REF covers a third-party predictor. */
export const DEFAULT_METHOD_REFERENCE = 'PMID:18613950';

/** Curator-checked transfer. It needs a donor annotation with one of `ISS_DONOR_CODES`. */
export const ISS_REFERENCE = 'GO_REF:0000024';
export const ISS_DONOR_CODES = ['EXP', 'IDA', 'IGI', 'IMP', 'IPI', 'IEP'];

export const NEEDS_WITH_FROM = ['IEA', 'ISS', 'ISO', 'ISA', 'ISM', 'IC', 'IGI', 'IPI'];
export const TAKES_NO_WITH_FROM = ['IDA', 'TAS', 'NAS'];
/** IBA and its relatives come only from PAINT, and ND belongs on the roots. */
const CURATOR_CODES = [
  ...NEEDS_WITH_FROM,
  ...TAKES_NO_WITH_FROM,
  ...'EXP IMP IEP HTP HDA HMP HGI HEP IGC RCA'.split(' '),
];

export const REFERENCE_PATTERN = /^(PMID:\d+|DOI:10\.\d+\/[^\s|]+|GO_REF:\d{7})$/;
const PREFIX_PATTERN = /^[A-Za-z][\w.-]*$/;
export const XREF_PATTERN = /^[A-Za-z][\w.-]*:[\w.:/-]+$/;

function refuse(message: string): never {
  throw new UserError('bad-input', message);
}

function tidyReference(text: string): string {
  const reference = text
    .trim()
    .replace(/^https?:\/\/(dx\.)?doi\.org\//i, 'DOI:')
    .replace(/^(pmid|doi|go_ref)\s*:\s*/i, (_, prefix: string) => `${prefix.toUpperCase()}:`);
  return REFERENCE_PATTERN.test(reference)
    ? reference
    : refuse(`${quote(text)} is not a reference such as PMID:18613950 or DOI:10.1186/gb-2008-9-s1-s6.`);
}

/** Returns the citation in GO's spelling, or refuses it with the cause. */
export function checkCitation(citation: Citation): Citation {
  const evidence = citation.evidence.trim().toUpperCase();
  const withFrom = citation.withFrom.trim().replace(/\s*([|,])\s*/g, '$1');
  if (!CURATOR_CODES.includes(evidence)) refuse(`${quote(evidence)} is not an evidence code that a curator can give.`);
  if (withFrom === '' && NEEDS_WITH_FROM.includes(evidence))
    refuse(`${evidence} needs a With/From, such as UniProtKB:P12345.`);
  if (withFrom !== '' && TAKES_NO_WITH_FROM.includes(evidence)) refuse(`${evidence} takes no With/From.`);
  const unprefixed = withFrom === '' ? undefined : withFrom.split(/[|,]/).find((id) => !XREF_PATTERN.test(id));
  if (unprefixed !== undefined)
    refuse(`With/From needs prefixed ids such as UniProtKB:P12345, but has ${quote(unprefixed)}.`);
  return { evidence, reference: tidyReference(citation.reference), withFrom };
}

export function checkExportSettings(settings: ExportSettings): ExportSettings {
  const [prefix, group, reference] = [settings.prefix, settings.group, settings.methodReference].map((text) =>
    text.trim(),
  );
  for (const name of [prefix, group]) {
    if (name !== '' && !PREFIX_PATTERN.test(name))
      refuse(`${quote(name)} must start with a letter and hold only letters, digits, ".", "_" and "-".`);
  }
  const methodReference = reference && tidyReference(reference);
  if (methodReference.startsWith('GO_REF'))
    refuse('Each GO_REF describes another pipeline. Cite your method by its PMID or DOI.');
  return { prefix, group, methodReference };
}

export function checkCurator(curator: Curator): Curator {
  const orcid = curator.orcid
    .trim()
    .replace(/^(https?:\/\/)?orcid(\.org\/|:)/i, '')
    .toUpperCase();
  if (orcid !== '') {
    const digits = orcid.replaceAll('-', '');
    // ISO 7064 mod 11-2.
    const check = (12 - ([...digits.slice(0, 15)].reduce((total, digit) => (total + Number(digit)) * 2, 0) % 11)) % 11;
    if (!/^(\d{4}-){3}\d{3}[\dX]$/.test(orcid) || digits[15] !== '0123456789X'[check])
      refuse(`${quote(curator.orcid)} is not a valid ORCID iD.`);
  }
  return { name: curator.name.trim(), orcid };
}
