/** The number of each code's default class in the Evidence and Conclusion Ontology. */
const ECO_NUMBERS: Record<string, number> = {
  IEA: 501,
  ISS: 250,
  ISO: 266,
  ISA: 247,
  ISM: 255,
  IGC: 317,
  IBA: 318,
  IBD: 319,
  IKR: 320,
  IRD: 321,
  RCA: 245,
  TAS: 304,
  NAS: 303,
  IC: 305,
  ND: 307,
  EXP: 269,
  IDA: 314,
  IPI: 353,
  IMP: 315,
  IGI: 316,
  IEP: 270,
  HTP: 6056,
  HDA: 7005,
  HMP: 7001,
  HGI: 7003,
  HEP: 7007,
};

export const EVIDENCE_CODES = new Set([...Object.keys(ECO_NUMBERS), 'NR']);

export function ecoIdOf(code: string): string {
  return `ECO:${String(ECO_NUMBERS[code]).padStart(7, '0')}`;
}

const CODE_OF_ECO = new Map(Object.keys(ECO_NUMBERS).map((code) => [ecoIdOf(code), code]));

/** The code that an upper-case cell gives, as itself or as an ECO id. Most of ECO's finer classes in use are automatic assertions. */
export function evidenceCodeIn(cell: string): string | undefined {
  if (EVIDENCE_CODES.has(cell)) return cell;
  return /^ECO:\d{7}$/.test(cell) ? (CODE_OF_ECO.get(cell) ?? 'IEA') : undefined;
}
