/**
 * What a protein's term rests on, weakest first: nothing from that protein itself, another tool's score, or a
 * similar protein whose record is electronic, a curator's inference or an experiment.
 */
export const SUPPORTS = ['none', 'tool', 'electronic', 'curated', 'experiment'] as const;
export type Support = (typeof SUPPORTS)[number];

/** Positions in `SUPPORTS`, as they are stored. */
export const SUPPORT = Object.fromEntries(SUPPORTS.map((name, i) => [name, i])) as Record<Support, number>;

export const SUPPORT_TITLES: Record<Support, string> = {
  none: 'no similar protein',
  tool: "another tool's score",
  electronic: 'an electronic record',
  curated: "a curator's inference",
  experiment: 'an experiment',
};

const EXPERIMENTAL_CODES = new Set('EXP IDA IPI IMP IGI IEP HTP HDA HMP HGI HEP TAS IC'.split(' '));

/** A record without an evidence code counts as an experiment. */
export function supportOfCode(evidence: string): Support {
  if (evidence === '' || EXPERIMENTAL_CODES.has(evidence)) return 'experiment';
  return evidence === 'IEA' ? 'electronic' : 'curated';
}
